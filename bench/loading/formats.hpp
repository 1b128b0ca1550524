#pragma once

namespace vergence::bench {

/// `compare_sizes` for each format that is not glTF. Returns whether all of them held.
bool compare_sizes_of_other_formats();

}  // namespace vergence::bench
