#include "core/json.hpp"

#include "support/errors.hpp"

namespace vergence {
namespace {

::testing::AssertionResult json_is_refused(ErrorCode code, const std::string& text,
                                           std::string_view words) {
    return test::fails_with(code, words, [&] { Json::parse(text, "file 'a'"); });
}

TEST(Json, ReadsNestedValuesAfterAByteOrderMark) {
    const Json root = Json::parse("\xEF\xBB\xBF{\"a\": {\"b\": [1, 2.5]}, \"c\": null}", "file");
    EXPECT_EQ(root.at("a").at("b").numbers(2, 10), (std::vector{1.0F, 2.5F}));
    EXPECT_FALSE(root.find("c"));
}

TEST(Json, SaysWhereAValueIsWrong) {
    const Json root = Json::parse(R"({"a": {"b": [1, "2"]}})", "file 'a'");
    EXPECT_TRUE(test::fails_with(ErrorCode::invalid_file,
                                 R"(file 'a', "a" "b"[1]: expected a number, but found "2")",
                                 [&] { root.at("a").at("b").numbers(2, 10); }));
    EXPECT_TRUE(test::fails_with(ErrorCode::over_limit, "2 items, and the limit is 1",
                                 [&] { root.at("a").at("b").items(1); }));
}

TEST(Json, RefusesWhatCouldBeMisread) {
    EXPECT_TRUE(json_is_refused(ErrorCode::invalid_file, "{\n\"a\": }", "line 2"));
    EXPECT_TRUE(json_is_refused(ErrorCode::invalid_file, R"({"a": 1, "a": 2})", "\"a\" twice"));
    EXPECT_TRUE(json_is_refused(ErrorCode::invalid_file, "[]", "expected an object"));
    EXPECT_TRUE(json_is_refused(ErrorCode::unsupported, R"({"version": 2})", "version 2"));
    EXPECT_TRUE(json_is_refused(ErrorCode::over_limit, std::string(100'000, '['), "32 deep"));
}

TEST(Json, Utf16IsNamedAndAZeroByteDoesNotEndAMessage) {
    EXPECT_TRUE(test::fails_with(ErrorCode::invalid_file, "save it as UTF-8",
                                 [] { Json::parse({"\xFF\xFE{\0}\0", 6}, "it"); }));
    EXPECT_TRUE(test::fails_with(ErrorCode::invalid_file, "a\\x00b is bad",
                                 [] { Json::parse("{}", "it").refuse({"a\0b is bad", 10}); }));
}

TEST(Json, AnObjectsKeysAreLimited) {
    std::string text = "{\"version\":1";
    for (std::size_t key = 1; key < max_json_keys; ++key)
        text += ",\"" + std::to_string(key) + "\":0";
    EXPECT_TRUE(Json::parse(text + "}", "it").find("99999"));
    EXPECT_TRUE(test::fails_with(ErrorCode::over_limit, "it has more than 100000 keys",
                                 [&] { Json::parse(text + ",\"more\":0}", "it"); }));
}

}  // namespace
}  // namespace vergence
