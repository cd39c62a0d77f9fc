#pragma once

#include <functional>
#include <string>

#include "store/posix.hpp"

// HDF5 believes what it reads: a wrong bit in its old-style metadata or its heap of texts can crash
// it, hang it or change a figure. So a results file ends with a seal, which is checked before HDF5
// sees the file: the 12 letters "PalestraSeal" and the CRC-32 of all that comes before them.
//
// The seal lies past the end that HDF5 knows of. Its tools pass over it when they read, and drop it
// when they edit or repack, so no seal is ever out of date.
namespace palestra {

void seal(posix::File& file);

// False for a file that never had a seal. `check_stop` is called for each block, and may throw.
bool has_broken_seal(const posix::File& file, const std::function<void()>& check_stop);

}  // namespace palestra
