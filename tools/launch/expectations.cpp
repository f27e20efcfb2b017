#include "tools/launch/expectations.hpp"

#include <algorithm>
#include <cmath>

#include "isa/support/text.hpp"
#include "isa/toolchain/host_library.hpp"
#include "sim/power/energy.hpp"
#include "tools/launch/contents.hpp"
#include "tools/launch/host_code.hpp"

namespace heddle {
namespace {

// The totals that a bound may name.
std::map<std::string, f64> totals_of(const std::vector<LaunchResult>& results, const GpuConfig& config, bool timed) {
  const Total total = total_of(results);
  const Counters& counters = total.counters;
  std::map<std::string, f64> totals = {{"warp_instructions", counters.warp_instructions},
                                       {"thread_instructions", counters.thread_instructions}};
  if (timed) {
    const Energy energy = energy_of(total, config);
    totals.insert({{"cycles", total.cycles},
                   {"time_us", config.microseconds(total.cycles)},
                   {"energy.total_j", energy.total_j()},
                   {"energy.average_w", energy.average_w()}});
  }
  for (const Reading& reading : readings_of(counters, timed)) totals[reading.name] = reading.value();
  return totals;
}

std::string shown(const Elements& elements, u64 index) {
  const Number value = elements.at(index);
  if (!elements.type.is_float()) return fmt::format("{:.0f}", value);
  return elements.type.bytes == 8 ? fmt::format("{}", static_cast<f64>(value))
                                  : fmt::format("{}", static_cast<f32>(value));
}

}  // namespace

Expectations::Expectations(Session& session) : session_(session) {
  const Node& section = session.file.root.optional("expect");
  // A reference at this level covers every buffer that both files have.
  const bool covers_all = section.optional("reference").kind == Node::Kind::Scalar;
  Node common{.kind = Node::Kind::Map, .key = "expect", .location = section.location};
  for (const Node& entry : section.entries()) {
    if (entry.key == "counters") {
      counters_ = entry.entries();
    } else if (covers_all && entry.kind == Node::Kind::Scalar) {
      common.children.push_back(entry);
    } else {
      add_buffer(entry.key, entry);
    }
  }
  if (covers_all) {
    if (is_host_source(section.at("reference").scalar))
      section.at("reference")
          .fail("a C++ reference goes under each buffer that it computes, as in y: {reference: host.cpp}");
    const Session& reference = reference_named(section.at("reference"));
    for (const std::string& name : session.buffers.names()) {
      if (reference.buffers.has(name) && section.find(name) == nullptr) add_buffer(name, common);
    }
    if (buffers_.empty()) section.fail("the reference has no buffer of the same name as one here");
  }
  host_references_.clear();
  const std::vector<std::string> known = keys_of(totals_of({}, session.device.config(), true));
  for (const Node& bounds : counters_) {
    if (std::ranges::count(known, bounds.key) == 0)
      bounds.fail(fmt::format("unknown counter '{}'{}", bounds.key, suggest(bounds.key, known)));
    bounds.allow_only({"min", "max"});
    if (bounds.children.empty()) bounds.fail(bounds.key + " needs a min or a max");
    for (const Node& bound : bounds.children) session.file.parameters.number(bound);
  }
}

void Expectations::add_buffer(const std::string& name, const Node& entry) {
  const Elements& actual = session_.buffers.named(name, entry).elements;
  Contents contents(session_.file, entry, {"reference", "rtol", "atol"});
  const Node* reference = entry.find("reference");
  if (contents.is_given() == (reference != nullptr))
    entry.fail(fmt::format("'{}' needs exactly one of reference, {}", name, join(Contents::keys(), ", ")));
  const auto tolerance = [&](const char* key) {
    return entry.find(key) != nullptr ? static_cast<f64>(session_.file.parameters.number(entry.at(key))) : 0;
  };
  Wanted wanted{name, reference != nullptr ? reference->text() : contents.describe(), tolerance("rtol"),
                tolerance("atol")};
  if (reference != nullptr && is_host_source(reference->scalar)) {
    if (!session_.options.sampled) wanted.values = host_values(name, *reference);
  } else if (reference != nullptr) {
    wanted.reference = &reference_named(*reference);
    if (!wanted.reference->buffers.has(name) || wanted.reference->buffers.at(name).elements.count() != actual.count()) {
      entry.fail(
          fmt::format("{} has no buffer '{}' of {}", reference->scalar, name, count_of(actual.count(), "element")));
    }
  } else if (!session_.options.sampled) {
    // Expected floats are rounded to the buffer's type, as the best possible result would be.
    const ElementType type = actual.type.is_float() ? actual.type : contents.type().value_or(actual.type);
    wanted.values = Array{type, {}, std::vector<std::byte>(actual.count() * type.bytes)};
    contents.write_to(wanted.values->elements());
  }
  buffers_.push_back(std::move(wanted));
}

Array Expectations::host_values(const std::string& name, const Node& reference) {
  const auto [entry, is_new] = host_references_.try_emplace(session_.file.path_of(reference));
  if (is_new) entry->second = compute_host_reference(session_.file, reference, session_.buffers);
  const auto found = entry->second.find(name);
  if (found == entry->second.end())
    reference.fail(fmt::format("{} never asks for the buffer '{}'", reference.scalar, name));
  return std::move(found->second);
}

Session& Expectations::reference_named(const Node& node) {
  const fs::path path = session_.file.path_of(node);
  std::unique_ptr<Session>& reference = references_[path];
  if (reference) return *reference;
  const GpuConfig& config = session_.device.config();
  SessionOptions options = session_.options;
  options.timed = options.sampled = false;
  options.print = {};
  options.max_cycles = kNever;
  options.compile = build;
  options.overrides = session_.file.overrides_for(node, config);
  reference = std::make_unique<Session>(path, config, options);
  return *reference;
}

std::vector<Check> Expectations::check() {
  for (const auto& [path, reference] : references_) {
    if (!session_.options.sampled) reference->run();
    for (const std::string& warning : reference->warnings) {
      // Nothing is reported of a reference's launches.
      if (!session_.warnings.contains(warning) && warning != long_run_warning())
        session_.warnings.insert(fmt::format("in the reference {}: {}", path.filename().string(), warning));
    }
  }
  std::vector<Check> checks;
  checks.reserve(buffers_.size() + counters_.size());
  for (Wanted& wanted : buffers_) checks.push_back(check_buffer(wanted));
  for (const Node& bounds : counters_) checks.push_back(check_counter(bounds));
  return checks;
}

Check Expectations::check_buffer(Wanted& wanted) const {
  if (session_.options.sampled)
    return {wanted.buffer, Check::Status::Skipped, "a sampled run does not compute all of " + wanted.buffer};
  const Elements& actual = session_.buffers.at(wanted.buffer).elements;
  const Elements expected =
      wanted.values ? wanted.values->elements() : wanted.reference->buffers.at(wanted.buffer).elements;
  if (actual.count() != expected.count())
    return {wanted.buffer, Check::Status::Failed, wanted.buffer + " was swapped with a buffer of another size"};
  u64 wrong = 0;
  u64 first = 0;
  for (u64 index = 0, count = actual.count(); index < count; ++index) {
    const Number got = actual.at(index);
    const Number want = expected.at(index);
    const bool near = std::isfinite(want) && std::fabs(got - want) <= wanted.atol + wanted.rtol * std::fabs(want);
    if (!near && got != want && !(std::isnan(got) && std::isnan(want)) && wrong++ == 0) first = index;
  }
  if (wrong == 0)
    return {wanted.buffer, Check::Status::Passed, fmt::format("{} matches {}", wanted.buffer, wanted.origin)};
  return {wanted.buffer, Check::Status::Failed,
          fmt::format("{0} differs from {1} in {2} of {3}; first, {0}[{4}] is {5} and not {6}", wanted.buffer,
                      wanted.origin, with_commas(wrong), count_of(actual.count(), "element"), first,
                      shown(actual, first), shown(expected, first))};
}

Check Expectations::check_counter(const Node& bounds) const {
  const std::map<std::string, f64> totals =
      totals_of(session_.results, session_.device.config(), session_.options.timed);
  if (!totals.contains(bounds.key))
    return {bounds.key, Check::Status::Skipped, bounds.key + " is not counted in functional mode"};
  const f64 value = totals.at(bounds.key);
  f64 limit = 0;
  for (const Node& bound : bounds.children) {
    limit = static_cast<f64>(session_.file.parameters.number(bound));
    if (bound.key == "min" ? value >= limit : value <= limit) continue;
    return {bounds.key, Check::Status::Failed,
            fmt::format("{} is {:.10g}, but its {} is {:.10g}", bounds.key, value, bound.key, limit),
            Check::Figure{value, limit}};
  }
  return {bounds.key, Check::Status::Passed, fmt::format("{} is {:.10g}, within its bounds", bounds.key, value),
          Check::Figure{value, limit}};
}

}  // namespace heddle
