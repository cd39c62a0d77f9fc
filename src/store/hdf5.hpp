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

// The member of an enum that a word names.
template <class Enum, std::size_t N>
Enum named(const std::string_view (&names)[N], const Word& word) {
  const auto found = std::find(names, names + N, word.text());
  if (found == names + N) throw Error("it has the unknown word " + std::string(word.text()));
  return static_cast<Enum>(found - names);
}

// A stored reference to a row of a table that has so many.
inline int row_in(std::int64_t row, std::size_t rows) {
  if (row < 0 || row >= static_cast<std::int64_t>(rows)) {
    throw Error("a row number points outside its table");
  }
  return static_cast<int>(row);
}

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

  bool has(const std::string& path) const;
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

  // The next cell of the row in hand. Every row must have the same columns in the same order.
  template <class T>
  void put(std::string_view column, T value) {
    if (next_ == columns_.size()) {
      columns_.emplace_back(std::make_unique<Column<T>>())->path =
          group_ + "/" + std::string(column);
    }
    static_cast<Column<T>&>(*columns_[next_++]).rows.push_back(std::move(value));
  }
  void end_row() {
    next_ = 0;
    if (++rows_ % kChunkRows == 0) flush();
  }
  // A whole row, or the rest of one.
  template <class... Ts>
  void add_row(Cell<Ts>... cells) {
    (put(cells.column, std::move(cells.value)), ...);
    end_row();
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

  void flush();

  File& file_;
  std::string group_;
  std::vector<std::unique_ptr<AnyColumn>> columns_;
  std::size_t next_ = 0;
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
  // The first row, of a column in rising order, that is not below `value`.
  std::int64_t first_not_below(const T& value) {
    std::int64_t low = 0;
    for (std::int64_t high = size_; low < high;) {
      const std::int64_t middle = (low + high) / 2;
      (*this)[middle] < value ? low = middle + 1 : high = middle;
    }
    return low;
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

// Reads rows cell by cell. Every row must be asked for the same columns in the same order.
class RowReader {
 public:
  // The file must outlive it.
  explicit RowReader(const File& file) : file_(file) {}

  void go_to(std::int64_t row) {
    row_ = row;
    next_ = 0;
  }

  // Good until the next row. Null if the file lacks a column that is not required.
  template <class T>
  const T* get(std::string_view path, bool required) {
    if (next_ == columns_.size()) {
      const std::string name(path);
      columns_.push_back(
          required || file_.has(name) ? std::make_shared<ColumnReader<T>>(file_, name) : nullptr);
    }
    auto* column = static_cast<ColumnReader<T>*>(columns_[next_++].get());
    return column != nullptr ? &(*column)[row_] : nullptr;
  }

 private:
  const File& file_;
  std::vector<std::shared_ptr<void>> columns_;
  std::size_t next_ = 0;
  std::int64_t row_ = 0;
};

}  // namespace palestra::h5
