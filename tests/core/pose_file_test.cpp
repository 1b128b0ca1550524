#include <vergence/core/pose_file.hpp>

#include "support/errors.hpp"
#include "support/folders.hpp"

namespace vergence::test {
namespace {

using Position = Vector<double, 3>;

TEST(PoseFile, ReadsTheSamePosesHoweverTheyAreSaved) {
    for (const std::string_view text : {
             "0.5 1.5 -2 3 0.6 0 0 0.8\n1 4 5 6 0 0 0 1\n",
             "\xEF\xBB\xBF# timestamp tx ty tz qx qy qz qw\r\n0.5 1.5 -2 3 0.6 0 0 0.8\r\n\r\n"
             "  1\t4  5 6 0 0 0 1 # still",
             "# x is right, y is down and z is ahead\r0.5 1.5 -2 3 .6 0 0 .8\r1 4 5 6 0 0 0 1\r",
             "0.5, +1.5, -2, 3e0, 0.6, 0, 0, 0.8\n1, 4, 5, 6, 0, 0, 0, 1\n",
             "0.5\t1.5\t-2\t3\t0.6\t0\t0\t0.8\n1 4 5 6\t\t0 0 0 1\n",
             "# columns: t x y z qw qx qy qz\n0.5 1.5 -2 3 0.8 0.6 0 0\n1 4 5 6 1 0 0 0\n",
             "0,5 1,5 -2 3 0,6 0 0 0,8\n1 4 5 6 0 0 0 1\n",
             "Walk of 3 "
             "May\n;;;\nTime;X;Y;Z;QX;QY;QZ;QW;\n0,5;1,5;-2;3;0,6;0;0;0,8;\n1;4;5;6;0;0;0;1",
             "\"qw\",\"qx\",\"qy\",\"qz\",\"note\",\"x\",\"y\",\"z\",\"t\"\n"
             "\"0.8\",0.6,0,0,\"a, b\",1.5,-2,3,0.5\n1,0,0,0,,4,5,6,1\n",
             "#timestamp [ns], p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], "
             "q_RS_y [], q_RS_z [], v_RS_R_x [m s^-1]\n"
             "500000000,1.5,-2,3,0.8,0.6,0,0,9\n1000000000,4,5,6,1,0,0,0,9\n",
             "time_ms|Pos X (cm)|Pos Y (cm)|Pos Z (cm)|rot.x|rot.y|rot.z|rot.w\n"
             "500|150|-200|300|0.6|0|0|0.8\n1000|400|500|600|0|0|0|1\n",
         }) {
        SCOPED_TRACE(text);
        const PoseFile file = parse_pose_file(text, "poses");
        ASSERT_EQ(file.samples.size(), 2U);
        EXPECT_TRUE(file.has_times);
        EXPECT_EQ(file.samples[0].seconds, 0.5);
        EXPECT_EQ(std::stod(file.samples[0].stamp), 0.5);
        EXPECT_EQ(file.samples[0].position, (Position{1.5, -2, 3}));
        EXPECT_EQ(file.samples[0].rotation, (Quaternion<double>{0.6, 0, 0, 0.8}));
        EXPECT_EQ(file.samples[1].position, (Position{4, 5, 6}));
    }
}

TEST(PoseFile, ReadsPosesWithoutTimesAndNamesTheColumnsItSkips) {
    EXPECT_FALSE(parse_pose_file("1 2 3 0 0 0 1", "poses").has_times);
    const PoseFile file = parse_pose_file("id,x,y,z,qx,qy,qz,qw\n7,1,2,3,0,0,0,1", "poses");
    EXPECT_FALSE(file.has_times);
    EXPECT_EQ(file.samples[0].position, (Position{1, 2, 3}));
    EXPECT_EQ(file.unused_columns, std::vector<std::string>{"id"});
}

TEST(PoseFile, NamesTheLineThatIsWrongOrAmbiguous) {
    using namespace std::string_view_literals;
    const std::pair<std::string_view, std::string_view> cases[] = {
        {"0 1 2 3 0 0 0 1\r\n\r\n1 1 2 3 0 0 0", "poses, line 3: value 8 is missing"},
        {"0 1 2 3 0 0 0 1\n1 1 2 3 0 0 0 1 9", "line 2: there are 9 values, but 8"},
        {"0 1 2\n1 1 2 3 0 0 0 1", "line 1: there are 3 values"},
        {"0 1 two 3 0 0 0 1", "line 1: value 3 is 'two'"},
        {"0 1 nan 3 0 0 0 1", "line 1: value 3 is 'nan'"},
        {"0,1,2,3,0,0,0,1\n#DIV/0!,1,2,3,0,0,0,1", "line 2: value 1 is '#DIV/0!'"},
        {"0,1,,3,0,0,0,1", "line 1: value 3 is missing"},
        {"0 1 2 3 0 0 0 0", "line 1: the quaternion has length 0"},
        {"0.5;1,234;2;3;0;0;0;1", "line 1: '1,234' is ambiguous"},
        {"#\nt,x,y,z,q0,q1,q2,q3\n0,1,2,3,1,0,0,0", "line 2: the header has no column for qx"},
        {"# t x y z q0 q1 q2 q3\n0 1 2 3 1 0 0 0", "line 1: the header has no column for qx"},
        {"t,x,y,z,x,y,z,w\n0,1,2,3,0,0,0,1", "line 1: the columns 'x' and 'x'"},
        {"t,x (ft),y,z,qx,qy,qz,qw\n0,1,2,3,0,0,0,1", "line 1: the unit of 'x (ft)'"},
        {"0\0 \0001\0"sv, "line 1: this is not UTF-8"},
        {"# each is t x y z qw qx qy qz\n0 1 2 3 1 0 0 0", "but line 1 names 10 columns"},
        {"# nothing\n", "poses has no line"},
    };
    for (const auto& entry : cases) {
        EXPECT_TRUE(fails_with(ErrorCode::invalid_file, entry.second,
                               [&] { parse_pose_file(entry.first, "poses"); }));
    }
    EXPECT_TRUE(fails_with(ErrorCode::over_limit, "line 1: the line is longer", [] {
        parse_pose_file(std::string(max_pose_line_bytes + 1, '1'), "poses");
    }));
}

TEST(PoseFile, ReadsARealTrajectory) {
    SKIP_WITHOUT_TEST_DATA();
    const PoseFile file = read_pose_file(data_file("motion/tum/fr2_desk_groundtruth.txt"));
    ASSERT_EQ(file.samples.size(), 20957U);
    EXPECT_EQ(file.samples[0].line, 4U);
    EXPECT_EQ(file.samples[0].stamp, "1311868163.8697");
    EXPECT_EQ(file.samples[0].position, (Position{-0.1357, -1.4217, 1.4764}));
}

}  // namespace
}  // namespace vergence::test
