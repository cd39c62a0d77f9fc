#include "mpi/messages.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <boost/serialization/string.hpp>
#include <boost/serialization/vector.hpp>
#include <sstream>

// Traces are most of the traffic, and have no padding.
static_assert(sizeof(palestra::Sample) == 24);
BOOST_IS_BITWISE_SERIALIZABLE(palestra::Sample)

namespace palestra {
namespace {

constexpr unsigned kArchiveFlags = boost::archive::no_header | boost::archive::no_codecvt;

template <class Archive, class... Fields>
void transfer_fields(Archive& archive, Fields&... fields) {
  (archive.operator&(fields), ...);
}

}  // namespace

template <class Archive>
void serialize(Archive& archive, Sample& sample, unsigned /*version*/) {
  transfer_fields(archive, sample.cycle, sample.species, sample.population, sample.energy);
}

template <class Archive>
void serialize(Archive& archive, Foul& foul, unsigned /*version*/) {
  transfer_fields(archive, foul.species, foul.cycle, foul.act);
}

template <class Archive>
void serialize(Archive& archive, PlayedRound& round, unsigned /*version*/) {
  RoundResult& result = round.result;
  transfer_fields(archive, round.key, round.seconds, round.rank, result.winner, result.ending,
                  result.cycles, result.agent_cycles, result.digest, result.carry, result.note,
                  result.fouls, result.trace);
}

template <class Archive>
void serialize(Archive& archive, RoundTicket& ticket, unsigned /*version*/) {
  bool carried = ticket.carry.value.has_value();
  double value = ticket.carry.value.value_or(0);
  transfer_fields(archive, ticket.key, ticket.variant, ticket.contestants, ticket.seed,
                  ticket.carry.clock, carried, value);
  if (carried && Archive::is_loading::value) ticket.carry.value = value;
}

template <class Archive>
void serialize(Archive& archive, Opening& opening, unsigned /*version*/) {
  transfer_fields(archive, opening.job, opening.threads);
}

template <class Archive>
void serialize(Archive& archive, Greeting& greeting, unsigned /*version*/) {
  transfer_fields(archive, greeting.engine_signature, greeting.threads, greeting.host,
                  greeting.fault);
}

template <class Archive>
void serialize(Archive& archive, Orders& orders, unsigned /*version*/) {
  transfer_fields(archive, orders.cancel, orders.play, orders.halt, orders.dismiss);
}

template <class Archive>
void serialize(Archive& archive, Report& report, unsigned /*version*/) {
  transfer_fields(archive, report.rounds, report.returned, report.pulse, report.signalled,
                  report.halted);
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

template std::string pack(const Opening&);
template std::string pack(const Greeting&);
template std::string pack(const Orders&);
template std::string pack(const Report&);
template Opening unpack(const std::string&);
template Greeting unpack(const std::string&);
template Orders unpack(const std::string&);
template Report unpack(const std::string&);

}  // namespace palestra
