#include "job/raw_job.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "job/species_files.hpp"
#include "job/text_file.hpp"

namespace palestra {
namespace {

void flatten(TomlNode node, const std::string& path, Assignments& into) {
  if (!node.is_table) {
    node.key = path;
    into.nodes.push_back(std::move(node));
    return;
  }
  for (TomlNode& child : node.children) {
    const std::string deeper = path.empty() ? child.key : path + "." + child.key;
    flatten(std::move(child), deeper, into);
  }
}

// A single [species] is taken for [[species]].
std::vector<Assignments> list_of_tables(TomlNode node) {
  const std::string key = node.key;
  std::vector<TomlNode> items;
  if (node.is_list) {
    items = std::move(node.children);
  } else {
    items.push_back(std::move(node));
  }
  std::vector<Assignments> tables;
  for (TomlNode& item : items) {
    if (!item.is_table) {
      throw InputError(item.where, key + " must be a list of tables",
                       "start each with the line [[" + key + "]]");
    }
    tables.push_back({item.where});
    flatten(std::move(item), "", tables.back());
  }
  return tables;
}

std::string trimmed(const std::string& text) {
  const std::size_t first = std::min(text.find_first_not_of(' '), text.size());
  return text.substr(first, text.find_last_not_of(' ') + 1 - first);
}

void relocate(TomlNode& node, const Location& where) {
  node.where = where;
  for (TomlNode& child : node.children) relocate(child, where);
}

}  // namespace

const TomlNode* Assignments::find(std::string_view key) const {
  const auto last = std::find_if(nodes.rbegin(), nodes.rend(),
                                 [&](const TomlNode& node) { return lower_case(node.key) == key; });
  return last == nodes.rend() ? nullptr : &*last;
}

Location Assignments::place_of(std::string_view key) const {
  const TomlNode* node = find(key);
  return node != nullptr ? node->where : where;
}

RawJob raw_job_from_toml(const Source& source, bool resolved) {
  RawJob raw{folder_of(source.file), {source.at(1)}, {source.at(1)}};
  raw.resolved = resolved;
  for (TomlNode& node : parse_toml(source, !resolved).children) {
    const std::string key = lower_case(node.key);
    if (key == "species") {
      raw.species = list_of_tables(std::move(node));
    } else if (key == "change") {
      raw.changes = list_of_tables(std::move(node));
    } else if (key == "swept_file") {
      raw.swept_files = list_of_tables(std::move(node));
    } else if (key == "sweep" && node.is_table) {
      flatten(std::move(node), "", raw.sweep);
    } else {
      flatten(std::move(node), key, raw.top);
    }
  }
  return raw;
}

RawJob raw_job_from_files(const Texts& paths) {
  RawJob raw;
  for (const std::string& path : paths) {
    raw.species.push_back({{path}, {TomlNode{"file", {path}, Value(path)}}});
  }
  return raw;
}

void add_files(RawJob& raw, const Texts& paths, const std::string& use) {
  for (Assignments& entry : raw_job_from_files(paths).species) {
    entry.nodes.push_back({"use", entry.where, Value(use)});
    raw.species.push_back(std::move(entry));
  }
}

void compose_names(RawJob& raw) {
  const auto compose_value = [](TomlNode& node) {
    if (!node.value) return;
    if (auto* text = std::get_if<std::string>(&*node.value)) *text = composed(*text);
    if (auto* texts = std::get_if<Texts>(&*node.value)) {
      for (std::string& text : *texts) text = composed(text);
    }
  };
  for (TomlNode& node : raw.sweep.nodes) node.key = composed(node.key);
  for (TomlNode& node : raw.top.nodes) {
    node.key = composed(node.key);
    const std::string key = lower_case(node.key);
    if (key.starts_with("tournament.") && key != "tournament.best") compose_value(node);
  }
  for (Assignments& entry : raw.species) {
    for (TomlNode& node : entry.nodes) {
      if (lower_case(node.key) == "name") compose_value(node);
    }
  }
}

void override_raw_job(RawJob& raw, const std::string& assignment) {
  const Location where{"command line"};
  const std::size_t equals = assignment.find('=');
  if (equals == std::string::npos) {
    throw InputError(where, in_quotes(assignment) + " gives no value",
                     "write --set table.key=value");
  }
  std::string key = trimmed(as_utf8(assignment.substr(0, equals)));
  std::erase(key, '"');
  const std::string text = trimmed(as_utf8(assignment.substr(equals + 1)));
  TomlNode node{"", where, Value(text)};
  try {
    TomlNode root = parse_toml({where.file, "value = " + text});
    if (root.children.size() == 1) node = std::move(root.children[0]);
  } catch (const InputError&) {
    if (text.starts_with('[')) {
      throw InputError(where, in_quotes(text) + " is not a list", R"(write [1, 2] or ["a", "b"])");
    }
  }
  relocate(node, where);

  if (lower_case(key) == "species.inert") {
    node.key = "inert";
    for (Assignments& entry : raw.species) entry.nodes.push_back(node);
    return;
  }
  // A value from the command line replaces the job's, and also the job's sweep over it.
  const bool sweeps = lower_case(key).starts_with("sweep.");
  if (sweeps) key.erase(0, key.find('.') + 1);
  const auto same = [&](const TomlNode& old) { return lower_case(old.key) == lower_case(key); };
  const auto axis = std::find_if(raw.sweep.nodes.begin(), raw.sweep.nodes.end(), same);
  if (sweeps && axis != raw.sweep.nodes.end()) {
    node.key = key;
    *axis = std::move(node);
    return;
  }
  std::erase_if(raw.sweep.nodes, same);
  if (!sweeps) std::erase_if(raw.top.nodes, same);
  flatten(std::move(node), key, sweeps ? raw.sweep : raw.top);
}

}  // namespace palestra
