#include "store/hdf5.hpp"

#include <hdf5.h>

#include <concepts>

namespace palestra::h5 {
namespace {

static_assert(std::same_as<hid_t, std::int64_t>);

// The innermost reason on the library's error stack; just the system's, if that is where it began.
std::string last_reason() {
  std::string reason;
  const auto note = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, note, &reason);
  constexpr std::string_view kSystem = "error message = '";
  const std::size_t found = reason.find(kSystem);
  if (found == std::string::npos) return reason;
  const std::size_t start = found + kSystem.size();
  return reason.substr(start, reason.find('\'', start) - start);
}

template <class Status>
Status checked(Status status) {
  if (status < 0) throw Error(last_reason());
  return status;
}

Handle access_list() {
  // After a failed write, the library's clean-up at exit would crash on the half-closed file.
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  Handle list(H5Pcreate(H5P_FILE_ACCESS));
  // Its locks fail on some cluster file systems, and we never write a file that others can see.
  checked(H5Pset_file_locking(list, false, true));
  return list;
}

Handle without_timestamps(hid_t kind) {
  Handle list(H5Pcreate(kind));
  checked(H5Pset_obj_track_times(list, false));
  return list;
}

Handle text_type(std::size_t size) {
  Handle type(H5Tcopy(H5T_C_S1));
  checked(H5Tset_size(type, size));
  checked(H5Tset_cset(type, H5T_CSET_UTF8));
  return type;
}

// `read` fills an array of the type that HDF5 uses for T.
template <class T, class Read>
std::vector<T> read_with(std::size_t count, Read read) {
  if constexpr (std::same_as<T, std::string>) {
    std::vector<char*> pointers(count);
    checked(read(pointers.data()));
    std::vector<T> texts;
    for (char* pointer : pointers) {
      texts.emplace_back(pointer != nullptr ? pointer : "");
      H5free_memory(pointer);
    }
    return texts;
  } else {
    std::vector<T> rows(count);
    checked(read(rows.data()));
    return rows;
  }
}

template <class T, class Write>
void write_with(const std::vector<T>& rows, Write write) {
  if constexpr (std::same_as<T, std::string>) {
    std::vector<const char*> pointers;
    pointers.reserve(rows.size());
    for (const T& text : rows) pointers.push_back(text.c_str());
    checked(write(pointers.data()));
  } else {
    checked(write(rows.data()));
  }
}

}  // namespace

// A run of rows, as the library wants it described.
struct Slab {
  Slab(const Handle& column, hsize_t first, hsize_t count)
      : in_memory(H5Screate_simple(1, &count, nullptr)), in_file(H5Dget_space(column)) {
    checked(H5Sselect_hyperslab(in_file, H5S_SELECT_SET, &first, nullptr, &count, nullptr));
  }

  Handle in_memory, in_file;
};

Handle::Handle(std::int64_t id) : id_(checked(id)) {}

Handle& Handle::operator=(Handle&& other) noexcept {
  std::swap(id_, other.id_);
  return *this;
}

Handle::~Handle() {
  if (is_open()) H5Idec_ref(id_);
}

void Handle::close() { checked(H5Idec_ref(std::exchange(id_, -1))); }

File File::create(const std::string& path) {
  const Handle access = access_list();
  File file;
  file.handle_ =
      Handle(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, without_timestamps(H5P_FILE_CREATE), access));
  return file;
}

File File::open(const std::string& path) {
  const Handle access = access_list();
  File file;
  file.handle_ = Handle(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
  return file;
}

bool File::has(const std::string& path) const {
  return H5Lexists(handle_, path.c_str(), H5P_DEFAULT) > 0;
}

bool File::has_attribute(const std::string& name) const {
  return H5Aexists(handle_, name.c_str()) > 0;
}

template <class T>
T File::attribute(const std::string& name) const {
  const Handle attribute(H5Aopen(handle_, name.c_str(), H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) {
    throw Error("the attribute " + name + " is no single value");
  }
  const Handle type = type_of<T>();
  return read_with<T>(1, [&](void* into) { return H5Aread(attribute, type, into); })[0];
}

template <class T>
void File::set_attribute(const std::string& name, const T& value) {
  const Handle type = type_of<T>(), space(H5Screate(H5S_SCALAR));
  Handle attribute(H5Acreate2(handle_, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT));
  write_with<T>({value}, [&](const void* from) { return H5Awrite(attribute, type, from); });
  attribute.close();
}

Handle File::create_column(const std::string& path, const Handle& type, std::size_t chunk_rows) {
  const std::string group = path.substr(0, path.rfind('/'));
  if (!has(group)) {
    const Handle list = without_timestamps(H5P_GROUP_CREATE);
    Handle(H5Gcreate2(handle_, group.c_str(), H5P_DEFAULT, list, H5P_DEFAULT)).close();
  }
  const hsize_t empty = 0, unlimited = H5S_UNLIMITED, chunk = std::max<hsize_t>(chunk_rows, 1);
  const Handle space(H5Screate_simple(1, &empty, &unlimited));
  const Handle list = without_timestamps(H5P_DATASET_CREATE);
  checked(H5Pset_chunk(list, 1, &chunk));
  checked(H5Pset_shuffle(list));
  checked(H5Pset_deflate(list, 1));
  return Handle(H5Dcreate2(handle_, path.c_str(), type, space, H5P_DEFAULT, list, H5P_DEFAULT));
}

Handle File::open_column(const std::string& path) const {
  return Handle(H5Dopen2(handle_, path.c_str(), H5P_DEFAULT));
}

template <class T>
Handle type_of() {
  if constexpr (std::same_as<T, std::string>) return text_type(H5T_VARIABLE);
  if constexpr (std::same_as<T, Word>) return text_type(sizeof(Word));
  if constexpr (std::same_as<T, double>) return Handle(H5Tcopy(H5T_NATIVE_DOUBLE));
  if constexpr (std::same_as<T, std::int8_t>) return Handle(H5Tcopy(H5T_NATIVE_INT8));
  return Handle(H5Tcopy(std::same_as<T, std::int32_t> ? H5T_NATIVE_INT32 : H5T_NATIVE_INT64));
}

std::int64_t row_count(const Handle& column) {
  const Handle space(H5Dget_space(column));
  if (H5Sget_simple_extent_ndims(space) != 1) throw Error("a column is not one-dimensional");
  return checked(H5Sget_simple_extent_npoints(space));
}

template <class T>
void append_rows(const Handle& column, const std::vector<T>& rows) {
  if (rows.empty()) return;
  const hsize_t first = row_count(column), size = first + rows.size();
  checked(H5Dset_extent(column, &size));
  const Slab slab(column, first, rows.size());
  const Handle type = type_of<T>();
  write_with(rows, [&](const void* from) {
    return H5Dwrite(column, type, slab.in_memory, slab.in_file, H5P_DEFAULT, from);
  });
}

template <class T>
std::vector<T> read_rows(const Handle& column, std::int64_t first, std::int64_t count) {
  const Slab slab(column, first, count);
  const Handle type = type_of<T>();
  return read_with<T>(count, [&](void* into) {
    return H5Dread(column, type, slab.in_memory, slab.in_file, H5P_DEFAULT, into);
  });
}

void TableWriter::clear() {
  for (const auto& column : columns_) column->clear();
  rows_ = 0;
}

void TableWriter::flush() {
  for (const auto& column : columns_) column->flush(file_);
}

void TableWriter::close() {
  flush();
  for (const auto& column : columns_) column->handle.close();
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define PALESTRA_H5_TYPE(T)                                           \
  template T File::attribute<T>(const std::string&) const;            \
  template void File::set_attribute<T>(const std::string&, const T&); \
  template Handle type_of<T>();                                       \
  template void append_rows<T>(const Handle&, const std::vector<T>&); \
  template std::vector<T> read_rows<T>(const Handle&, std::int64_t, std::int64_t);
// NOLINTEND(bugprone-macro-parentheses)
PALESTRA_H5_TYPE(std::int8_t)
PALESTRA_H5_TYPE(std::int32_t)
PALESTRA_H5_TYPE(std::int64_t)
PALESTRA_H5_TYPE(double)
PALESTRA_H5_TYPE(Word)
PALESTRA_H5_TYPE(std::string)
#undef PALESTRA_H5_TYPE

}  // namespace palestra::h5
