#include "core/base/error.hpp"

#include <algorithm>
#include <utility>

namespace palestra {
namespace {

std::string describe_faults(const Diagnostics& faults) {
  std::string text;
  for (const Diagnostic& fault : faults) {
    if (!text.empty()) text += '\n';
    text += describe(fault, "error");
  }
  return text;
}

}  // namespace

std::string describe(const Diagnostic& diagnostic, const std::string& severity) {
  std::string text = diagnostic.where.file.empty() ? "palestra" : diagnostic.where.file;
  if (diagnostic.where.line > 0) text += ':' + std::to_string(diagnostic.where.line);
  text += ": " + severity + ": " + diagnostic.message;
  if (!diagnostic.remedy.empty()) text += "; " + diagnostic.remedy;
  return text;
}

InputError::InputError(Diagnostics faults)
    : std::runtime_error(describe_faults(faults)), faults_(std::move(faults)) {}

InputError::InputError(Location where, std::string message, std::string remedy)
    : InputError(Diagnostics{{std::move(where), std::move(message), std::move(remedy)}}) {}

void Faults::add(Diagnostic fault) {
  const bool again = std::any_of(faults_.begin(), faults_.end(), [&](const Diagnostic& seen) {
    return seen.where.line == fault.where.line && seen.where.file == fault.where.file &&
           seen.message == fault.message;
  });
  if (!again) faults_.push_back(std::move(fault));
  if (faults_.size() >= most_) throw_if_any();
}

void Faults::throw_if_any() const {
  if (!faults_.empty()) throw InputError(faults_);
}

}  // namespace palestra
