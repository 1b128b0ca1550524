# Writes the bytes of the file `input` to `output`, as the elements of a C++ array.
file(READ "${input}" bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
file(WRITE "${output}" "${bytes}\n")
