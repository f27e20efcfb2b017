// Copies and fills: what they do, and how long they take over PCIe, a link or DRAM's bus.
#include <cstring>

#include "isa/check/checker.hpp"
#include "sim/system/system.hpp"

namespace heddle {
namespace {

u64 bytes_in(const Extent& extent) { return extent[0] * extent[1] * extent[2]; }

u32 card_of(const CopyEnd& end, const Turn& turn) { return end.card != kEveryCard ? end.card : turn.card; }

Span span_of(Work work, u64 bytes, const Turn& turn, const CopyEnd& end) {
  return {work, turn.stream, 0, 0, bytes, 0, card_of(end, turn)};
}

// Calls `visit` with a function that gives the row's offset at one end.
template <class Visit>
void for_each_row(const Extent& extent, const Visit& visit) {
  for (u64 slice = 0; slice < extent[2] && extent[0] != 0; ++slice) {
    for (u64 row = 0; row < extent[1]; ++row)
      visit([&](const CopyEnd& end) { return slice * end.slice_bytes + row * end.row_bytes; });
  }
}

}  // namespace

// It does not wrap round, whatever sizes a program gives.
u64 reach_of(const Extent& extent, u64 row_bytes, u64 slice_bytes) {
  if (std::ranges::count(extent, 0) != 0) return 0;
  const auto product = [](u64 count, u64 size) { return std::min<__uint128_t>(__uint128_t{count} * size, kNever); };
  return std::min<__uint128_t>(product(extent[2] - 1, slice_bytes) + product(extent[1] - 1, row_bytes) + extent[0],
                               kNever);
}

// Within the GPU, a copy makes two passes over the DRAM's bus, and a fill one.
Operation System::transfer(const Span& span, u32 passes, bool is_pageable, const std::function<void()>& effect) {
  if (hooks_.work_added) hooks_.work_added();
  const PcieConfig& pcie = config.pcie;
  const f64 gb_per_s = is_pageable ? std::min(pcie.gb_per_s(), pcie.pageable_gb_per_s) : pcie.gb_per_s();
  const auto size = static_cast<f64>(span.bytes);
  const f64 cycles =
      span.work == Work::OnDevice
          ? config.dispatch.start_cycles + passes * size / (config.dram_bytes_per_cycle() * config.dram.efficiency)
          : config.cycles_in(passes * 1e3 * pcie.latency_us + size / gb_per_s);
  constexpr std::array kEngines = {Engine::ToDevice, Engine::Compute, Engine::Compute, Engine::ToHost, Engine::ToHost};
  return {.engine = kEngines.at(static_cast<size_t>(span.work)),
          .begin = [=](Operation&) { return std::llround(cycles); },
          .finish =
              [=, this](const Operation& op) {
                effect();
                Span done = span;
                done.start = op.start;
                done.end = op.end;
                log.add_span(done);
              },
          .uses_program_memory = is_pageable,
          .card = span.card,
          .peer = span.peer};
}

// With no link, or without the peer access that the API asks for, it crosses PCIe twice, and the two crossings overlap.
// On a link it goes in pieces, between which others have their turn.
Operation System::transfer_to_peer(const Span& span, const std::function<void()>& effect) {
  static constexpr u64 kPieceBytes = 16 << 10;
  Operation operation = transfer(span, 2, false, effect);
  const bool has_access = memory(span.card).reaches(span.peer) || memory(span.peer).reaches(span.card);
  if (!are_linked(span.card, span.peer) || (options_.copies_need_peer_access && !has_access)) return operation;
  operation.engine = Engine::ToPeer;
  operation.begin = [this, left = span.bytes, now = kNever](Operation& op) mutable -> Cycles {
    CardLinks& links = *cards[0].links();
    op.goes_on = true;
    if (now == kNever) {
      now = op.start + config.dispatch.start_cycles;
      return config.dispatch.start_cycles;
    }
    const u64 piece = std::min(left, kPieceBytes);
    const Cycles sent = links.send(op.card, op.peer, piece, Time(now)).end.cycle();
    op.goes_on = (left -= piece) != 0;
    // The next piece is offered in the cycle in which this one ends.
    const Cycles next = op.goes_on ? std::max(now, sent - 1) : sent + links.latency;
    return next - std::exchange(now, next);
  };
  return operation;
}

void System::note_written(const CopyEnd& end, const Extent& extent, u32 card) {
  // A copy or a fill leaves managed pages on the card.
  if (end.home == CopyEnd::Home::Managed)
    managed().prefetch(end.address, reach_of(extent, end.row_bytes, end.slice_bytes), card);
  const Allocation* const allocation = memory().find(end.address);
  if (!checker || allocation == nullptr) return;
  for_each_row(extent, [&](auto offset) { checker->note_written(*allocation, end.address + offset(end), extent[0]); });
}

Op System::copy(const CopyEnd& to, const CopyEnd& from, const Extent& extent, const Turn& turn) {
  if (to.home == CopyEnd::Home::Managed) follow_host();
  const auto effect = [=, this, card = turn.card] {
    for_each_row(extent, [&](auto offset) { std::memmove(to.data + offset(to), from.data + offset(from), extent[0]); });
    note_written(to, extent, card);
  };
  const bool is_pageable = to.home == CopyEnd::Home::Pageable || from.home == CopyEnd::Home::Pageable;
  if (to.is_on_host() && from.is_on_host())
    return schedule.add({.finish = [=](const Operation&) { effect(); }, .uses_program_memory = true}, turn);
  const u64 bytes = bytes_in(extent);
  if (to.is_on_host())
    return schedule.add(transfer(span_of(Work::ToHost, bytes, turn, from), 1, is_pageable, effect), turn);
  if (from.is_on_host())
    return schedule.add(transfer(span_of(Work::ToDevice, bytes, turn, to), 1, is_pageable, effect), turn);
  Span span = span_of(Work::OnDevice, bytes, turn, from);
  span.peer = card_of(to, turn);
  if (span.peer == span.card) return schedule.add(transfer(span, 2, false, effect), turn);
  span.work = Work::ToPeer;
  return schedule.add(transfer_to_peer(span, effect), turn);
}

Op System::fill(const CopyEnd& to, std::span<const std::byte> pattern, const Extent& extent, const Turn& turn) {
  if (to.home == CopyEnd::Home::Managed) follow_host();
  const auto effect = [=, this, card = turn.card, kept = std::vector(pattern.begin(), pattern.end())] {
    for_each_row(extent, [&](auto offset) {
      std::byte* const row = to.data + offset(to);
      std::ranges::copy(kept, row);
      for (u64 done = kept.size(); done < extent[0]; done *= 2)
        std::memcpy(row + done, row, std::min(done, extent[0] - done));
    });
    note_written(to, extent, card);
  };
  const Span span = span_of(to.is_on_host() ? Work::ToHost : Work::OnDevice, bytes_in(extent), turn, to);
  return schedule.add(transfer(span, 1, false, effect), turn);
}

// The host's faults are found only now, so they are charged now.
void System::follow_host() {
  const u64 bytes = managed().follow_host();
  if (bytes == 0) return;
  const Cycles start = schedule.host_time();
  const Migration moved{.bytes_out = bytes, .faults = bytes / config.managed.page_bytes};
  schedule.spend(config.microseconds(cycles_to_migrate(moved, 1, config)));
  log.add_span({Work::ToHost, 0, start, schedule.host_time(), bytes, 0});
}

// What must move is known only when its turn has come.
Op System::prefetch(Address start, u64 bytes, u32 card, const Turn& turn) {
  follow_host();
  const auto span = std::make_shared<Span>(span_of(card == kEveryCard ? Work::ToHost : Work::ToDevice, 0, turn, {}));
  if (card != kEveryCard) span->card = card;
  Operation operation = transfer(*span, 1, false, [] {});
  operation.begin = [=, this](Operation& op) {
    const Migration moved = managed().prefetch(start, bytes, card);
    span->bytes = moved.bytes_in + moved.bytes_out;
    return transfer(*span, 1, false, [] {}).begin(op);
  };
  operation.finish = [=, this](const Operation& op) { transfer(*span, 1, false, [] {}).finish(op); };
  return schedule.add(std::move(operation), turn);
}

Op System::migrate(Work work, u64 bytes, const Turn& turn) {
  return schedule.add(transfer(span_of(work, bytes, turn, {}), 1, false, [] {}), turn);
}

Op System::migrate_from(u32 card, u64 bytes, const Turn& turn) {
  return schedule.add(transfer_to_peer({Work::ToPeer, turn.stream, 0, 0, bytes, 0, card, turn.card}, [] {}), turn);
}

}  // namespace heddle
