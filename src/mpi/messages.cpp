#include "mpi/messages.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/map.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>
#include <sstream>

#include "core/base/text.hpp"

// Traces are most of the traffic, and have no padding.
static_assert(sizeof(palestra::Sample) == 24);
BOOST_IS_BITWISE_SERIALIZABLE(palestra::Sample)

namespace palestra {
namespace {

constexpr unsigned kArchiveFlags = boost::archive::no_header | boost::archive::no_codecvt;

// Takes a type's list of fields to or from an archive.
template <class Archive>
struct FieldArchiver {
  void operator()(auto&... fields) { (transfer(fields), ...); }

  void transfer(auto& field) { archive& field; }
  template <class T>
  void transfer(std::optional<T>& field) {
    bool present = field.has_value();
    archive& present;
    if (present) transfer(Archive::is_loading::value ? field.emplace() : *field);
  }

  Archive& archive;
};

std::string protocol_line() {
  return "palestra protocol " + std::to_string(kProtocolVersion) + "\n";
}

}  // namespace

// Boost finds this for every type that lists its fields.
template <class Archive, class T>
requires requires(T& item, FieldArchiver<Archive>& archiver) { T::fields(item, archiver); }
void serialize(Archive& archive, T& item, unsigned /*version*/) {
  FieldArchiver<Archive> archiver{archive};
  T::fields(item, archiver);
}

template <class Message>
std::string pack(const Message& message) {
  std::stringbuf buffer;
  {
    boost::archive::binary_oarchive archive(buffer, kArchiveFlags);
    archive << message;
  }
  return std::move(buffer).str();
}

template <class Message>
Message unpack(const std::string& bytes) {
  std::stringbuf buffer(bytes);
  boost::archive::binary_iarchive archive(buffer, kArchiveFlags);
  Message message;
  archive >> message;
  return message;
}

std::string write_hello(const Hello& hello) { return protocol_line() + pack(hello); }

Hello read_hello(const std::string& bytes, const std::string& sender) {
  if (bytes.starts_with(protocol_line()))
    return unpack<Hello>(bytes.substr(protocol_line().size()));
  throw std::runtime_error(sender + " speaks " + in_quotes(bytes.substr(0, bytes.find('\n'))) +
                           ", and rank 0 version " + std::to_string(kProtocolVersion) +
                           "; run the same build on every node");
}

template std::string pack(const Opening&);
template std::string pack(const Greeting&);
template std::string pack(const Orders&);
template std::string pack(const Report&);
template Opening unpack(const std::string&);
template Greeting unpack(const std::string&);
template Orders unpack(const std::string&);
template Report unpack(const std::string&);

}  // namespace palestra
