#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// The store's one door to HDF5: attributes of the root, and one-dimensional columns.
namespace palestra::h5 {

// A short text of fixed width. Unlike a text of any length it is compressed, which matters in a
// column of millions.
struct Word {
  Word(std::string_view text = {}) { text.copy(letters.data(), letters.size() - 1); }
  std::string_view text() const { return letters.data(); }

  std::array<char, 20> letters{};
};

class Error : public std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Owns any HDF5 identifier.
class Handle {
 public:
  Handle() = default;
  // Throws Error, with the library's reason, if the call that made `id` failed.
  explicit Handle(std::int64_t id);
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, -1)) {}
  Handle& operator=(Handle&& other) noexcept;
  ~Handle();

  operator std::int64_t() const { return id_; }
  bool is_open() const { return id_ >= 0; }
  // Unlike the destructor, throws if what is still buffered cannot be written.
  void close();

 private:
  std::int64_t id_ = -1;
};

// T is an 8, 32 or 64-bit signed integer, a double, a Word or a std::string.
class File {
 public:
  static File create(const std::string& path);
  static File open(const std::string& path);
  void close() { handle_.close(); }

  bool has(const std::string& group) const;
  bool has_attribute(const std::string& name) const;
  template <class T>
  T attribute(const std::string& name) const;
  template <class T>
  void set_attribute(const std::string& name, const T& value);

  Handle create_column(const std::string& path, const Handle& type, std::size_t chunk_rows);
  Handle open_column(const std::string& path) const;

 private:
  Handle handle_;
};

template <class T>
Handle type_of();
std::int64_t row_count(const Handle& column);
template <class T>
void append_rows(const Handle& column, const std::vector<T>& rows);
template <class T>
std::vector<T> read_rows(const Handle& column, std::int64_t first, std::int64_t count);

inline constexpr std::int64_t kChunkRows = 32768;

// A value under its column's name.
template <class T>
struct Cell {
  Cell(const char* name, T content) : column(name), value(std::move(content)) {}

  const char* column;
  T value;
};

// Writes the columns of a group row by row, holding one chunk of each.
class TableWriter {
 public:
  TableWriter(File& file, std::string group) : file_(file), group_(std::move(group)) {}

  // Every row must have the same columns in the same order.
  template <class... Ts>
  void add_row(Cell<Ts>... cells) {
    if (columns_.empty()) declare(cells...);
    std::size_t index = 0;
    (static_cast<Column<Ts>&>(*columns_[index++]).rows.push_back(std::move(cells.value)), ...);
    if (++rows_ % kChunkRows == 0) flush();
  }

  std::int64_t rows() const { return rows_; }

  // Takes back the only row so far, which leaves the columns there and empty.
  void clear();
  // A table that never had a row is left out of the file.
  void close();

 private:
  struct AnyColumn {
    virtual ~AnyColumn() = default;
    virtual void flush(File& file) = 0;
    virtual void clear() = 0;

    std::string path;
    Handle handle;
  };

  template <class T>
  struct Column final : AnyColumn {
    void flush(File& file) override {
      if (!handle.is_open()) handle = file.create_column(path, type_of<T>(), rows.size());
      append_rows(handle, rows);
      clear();
    }
    void clear() override { rows.clear(); }

    std::vector<T> rows;
  };

  template <class... Ts>
  void declare(const Cell<Ts>&... cells) {
    ((columns_.emplace_back(std::make_unique<Column<Ts>>())->path = group_ + "/" + cells.column),
     ...);
  }
  void flush();

  File& file_;
  std::string group_;
  std::vector<std::unique_ptr<AnyColumn>> columns_;
  std::int64_t rows_ = 0;
};

// Reads a column a chunk at a time, and keeps a few.
template <class T>
class ColumnReader {
 public:
  ColumnReader(const File& file, const std::string& path)
      : column_(file.open_column(path)), size_(row_count(column_)) {}

  std::int64_t size() const { return size_; }

  // Good until the next call.
  const T& operator[](std::int64_t row) {
    if (row < 0 || row >= size_) throw Error("a row number points outside its table");
    const std::int64_t first = row - row % kChunkRows;
    Chunk& chunk = chunks_[row / kChunkRows % std::ssize(chunks_)];
    if (chunk.first != first) {
      chunk = {first, read_rows<T>(column_, first, std::min(kChunkRows, size_ - first))};
    }
    return chunk.rows[row - first];
  }

 private:
  struct Chunk {
    std::int64_t first = -1;
    std::vector<T> rows;
  };

  Handle column_;
  std::int64_t size_;
  std::array<Chunk, 8> chunks_;
};

}  // namespace palestra::h5
