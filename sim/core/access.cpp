// A core's side of instruction fetches and of memory instructions, from their issue to their end.
#include "sim/core/core.hpp"
#include "sim/memory/banks.hpp"
#include "sim/memory/coalescer.hpp"

namespace heddle {
namespace {

// Local memory has addresses of its own for the caches, far above every allocation.
constexpr Address kLocalMemoryBase = Address{1} << 56;
constexpr Address kSharedMemoryBase = kLocalMemoryBase / 2;

}  // namespace

// Says whether the next operation is at hand. If not, the warp is scheduled when it comes.
bool Core::fetch(ResidentWarp& resident, Cycles now) {
  const Kernel& kernel = *resident.warp->block->launch->kernel;
  resident.fetched_offset = resident.op->code_offset;
  const Address address = kernel.code_address + resident.fetched_offset;
  const Address line = address & -Address{config_.instruction.line_bytes};
  const Request request{.line = line,
                        .words = bit((address - line) / kWordBytes),
                        .ticket = unfinished_.next_number(),
                        .core = resident.pipes->number};
  const ReadOnlyCache::Result result =
      instructions_.read(request, kernel.code_address + kernel.code_bytes, resident.pipes->network, now);
  if (result.missed) ++counters_.instruction_misses;
  if (result.ready == kNever) {
    unfinished_.add({&resident, nullptr, 1, {}, {now, Stall::Fetch}});
    return false;
  }
  if (result.ready != now) resident.floor.extend_to({result.ready, Stall::Fetch});
  return true;
}

void Core::access_memory(ResidentWarp& resident, const TimedOp& op, const Instruction& instruction, Cycles now) {
  const Access& access = port_.access;
  MemoryPipes& pipes = *resident.pipes;
  const Dependences::Numbers numbers = resident.dependences.begin_access(op);
  Wait end =
      op.unit == Unit::Constant ? Wait(now + config_.constant.latency, Stall::Constant) : Wait(now + 1, Stall::Memory);
  if (access.shared != 0 && config_.shared.in_memory) [[unlikely]] {
    move_shared_to_memory(*resident.block);
  } else if (op.unit == Unit::Shared || access.shared != 0) {
    end = {access_shared(resident, op, instruction, now), Stall::Shared};
  }
  if (!port_.bulk->pieces.empty() || !port_.bulk->completions.empty()) [[unlikely]] {
    transfer_bulk(pipes, unfinished_.add({&resident, &op, 1, numbers, end}), now);
    return;
  }
  if ((access.global | access.local | access.constant) == 0) {
    resident.dependences.end_access(op, numbers, end);
    return;
  }
  send_access(resident, instruction,
              unfinished_.add(
                  {&resident, &op, 0, numbers, {end.until(), access.constant != 0 ? Stall::Constant : Stall::Memory}}),
              now);
}

// To the constant cache or the L1.
[[gnu::noinline]] void Core::send_access(ResidentWarp& resident, const Instruction& instruction, u32 ticket,
                                         Cycles now) {
  const Access& access = port_.access;
  MemoryPipes& pipes = *resident.pipes;
  if (!config_.core.exit_waits_for_stores && access.kind == Access::Kind::Store) {
    unfinished_[ticket].posted_by = resident.serial;
    resident.dependences.post();
    unfinished_[ticket].stores = resident.block->stores;
    ++resident.block->stores->unfinished;
  }
  if (access.constant != 0) {
    access_constants(pipes, ticket, now);
    return;
  }
  const bool cached = access.kind == Access::Kind::Load && !instruction.memory.bypass_l1 && config_.l1.size != 0;
  const u64 local_bytes = resident.warp->block->launch->local_bytes() * resident.warp->lanes();
  const u64 warp_number = number_ * warps_.size() + (&resident - warps_.data());
  Request pattern = request_for(ticket, access.kind);
  if (cached) pattern.client = Client::L1;
  unfinished_[ticket].requests =
      pipes.load_store.enqueue(access, kLocalMemoryBase + warp_number * local_bytes, pattern, now);
  if (resident.profile != nullptr)
    resident.profile->requested(pipes.load_store.latest(unfinished_[ticket].requests), access.local != 0);
  pipes.load_store.run(now);
  if (pipes.load_store.is_full()) pipes.gates[static_cast<size_t>(Unit::Memory)] = kNever;
}

// Each block has the piece that goes with its first warp's place.
void Core::move_shared_to_memory(const ResidentBlock& block) {
  Access& access = port_.access;
  const u64 place = number_ * warps_.size() + (block.warps[0] - warps_.data());
  const Address base = kSharedMemoryBase + place * config_.shared.max_per_block;
  for (u32 lane = 0; lane < kMaxLanes; ++lane) {
    if ((access.global & bit(lane)) == 0) access.addresses[lane] += base;
  }
  access.lowest += base;
  access.global |= std::exchange(access.shared, 0);
}

Request Core::request_for(u32 ticket, Access::Kind kind) {
  const ResidentWarp& resident = *unfinished_[ticket].warp;
  return {.ticket = ticket,
          .instruction = resident.warp->block->launch->kernel->ops[unfinished_[ticket].op - resident.ops].code_offset,
          .warp = static_cast<u16>(resident.stage * kPlaces + resident.id),
          .core = resident.pipes->number,
          .kind = kind};
}

// A bulk copy takes the same way as loads and stores, a warp's width at a time.
void Core::transfer_bulk(MemoryPipes& pipes, u32 ticket, Cycles now) {
  constexpr size_t kAtOnce = 32;
  BulkTransfer transfer = std::exchange(*port_.bulk, {});
  completions_[ticket] = std::move(transfer.completions);
  Access access{.kind = transfer.kind, .bytes = BulkTransfer::kPieceBytes, .alignment = BulkTransfer::kPieceBytes};
  for (size_t first = 0; first < transfer.pieces.size(); first += kAtOnce) {
    const std::span pieces =
        std::span(transfer.pieces).subspan(first, std::min(kAtOnce, transfer.pieces.size() - first));
    access.addresses.fill(pieces[0]);
    std::ranges::copy(pieces, access.addresses.begin());
    access.global = low_bits(pieces.size());
    access.lowest = std::ranges::min(pieces);
    access.span_bytes = std::ranges::max(pieces) - access.lowest;
    unfinished_[ticket].requests += pipes.load_store.enqueue(access, 0, request_for(ticket, access.kind), now);
  }
  request_done(ticket, now + 1);
  pipes.load_store.run(now);
  if (pipes.load_store.is_full()) pipes.gates[static_cast<size_t>(Unit::Memory)] = kNever;
}

Cycles Core::access_shared(const ResidentWarp& resident, const TimedOp& op, const Instruction& instruction,
                           Cycles now) {
  MemoryPipes& pipes = *resident.pipes;
  const SharedConfig& shared = config_.shared;
  // A shuffle has no addresses, but crosses the banks' crossbar.
  const u32 crossing = divide_up(resident.warp->lanes(), shared.banks);
  const BankPasses once = port_.access.shared != 0 ? count_passes(shared.banks, shared.pairs_phases, port_.access,
                                                                  port_.access.shared, op.merged_bytes)
                                                   : BankPasses{crossing, crossing};
  const u32 times = instruction.memory.paired ? 2 : 1;
  const u32 passes = times * once.taken;
  counters_.shared_passes += passes;
  counters_.shared_conflicts += passes - times * once.fewest;
  if (resident.profile != nullptr) resident.profile->passed({passes, times * once.fewest});
  const u32 cycles = passes * shared.pass_cycles +
                     (port_.access.kind != Access::Kind::Load && port_.access.shared != 0 ? shared.store_cycles : 0);
  const Ticks least = shared.in_l1 ? pipes.load_store.ticks_per_instruction() : 0;
  const Cycles last_pass = pipes.shared_path.reserve(now, std::max(cycles * kTicksPerCycle, least)) + cycles - 1;
  if (shared.replays) stages_[resident.stage].next_turn = std::max(stages_[resident.stage].next_turn, now + cycles);
  Cycles& gate = pipes.gates[static_cast<size_t>(Unit::Shared)];
  gate = std::max(gate, last_pass + 1 - std::min<Cycles>(last_pass + 1, shared.queue_cycles));
  return last_pass + shared.latency;
}

// The cache gives one value a cycle, so lanes that want different ones take turns.
void Core::access_constants(MemoryPipes& pipes, u32 ticket, Cycles now) {
  const Access& access = port_.access;
  constant_lines_.clear();
  coalesce(access, access.constant, config_.constant.line_bytes, {.ticket = ticket, .core = pipes.number},
           constant_lines_);
  u32 values = count_bits(access.constant);
  for (const Request& request : constant_lines_) values -= std::min<u32>(values - 1, request.repeats);
  const Cycles last_turn = constants_.port.reserve(now, values * kTicksPerCycle) + values - 1;
  pipes.gates[static_cast<size_t>(Unit::Constant)] = last_turn + 1;

  unfinished_[ticket].requests = constant_lines_.size();
  counters_.constant_requests += constant_lines_.size();
  for (const Request& request : constant_lines_) {
    const ReadOnlyCache::Result result = constants_.read(request, kNever, pipes.network, now);
    if (result.missed) ++counters_.constant_misses;
    if (result.ready != kNever) request_done(ticket, std::max(last_turn, result.ready) + config_.constant.latency);
  }
}

void Core::receive(MemoryPipes& pipes, Cycles now) {
  while (pipes.network.next_arrival() <= now) {
    const Request response = pipes.network.receive(now);
    switch (response.client) {
      case Client::ConstantCache: constants_.receive(response, now); break;
      case Client::InstructionCache: instructions_.receive(response, now); break;
      default: pipes.load_store.receive(response, now);
    }
  }
}

void Core::request_done(u32 ticket, Cycles time) {
  Unfinished& record = unfinished_[ticket];
  record.end.extend_to({time, record.end.reason()});
  if (--record.requests != 0) return;
  const auto [resident, op, requests, numbers, end, posted_by, stores] = unfinished_.take(ticket);
  if (posted_by != 0) {
    --stores->unfinished;
    stores->last_end = std::max(stores->last_end, end.until());
    if (posted_by != resident->serial) return;
  }
  if (const auto entry = completions_.empty() ? decltype(completions_)::node_type{} : completions_.extract(ticket)) {
    for (const BulkTransfer::Completion& completion : entry.mapped()) completion.report(port_);
  }
  if (op == nullptr) {
    resident->floor.extend_to(end);
  } else {
    resident->dependences.end_access(*op, numbers, end, posted_by != 0);
  }
  u64& parked = stages_[resident->stage].parked;
  if (op != nullptr && (parked & bit(resident->id)) == 0) return;
  parked &= ~bit(resident->id);
  schedule(*resident);
}

void Core::l1_missed(u32 warp, Address line, Cycles now) {
  stages_[warp / kPlaces].scheduler().l1_missed(warp % kPlaces, line, now);
}

void Core::l1_evicted(u32 warp, Address line, Cycles now) {
  stages_[warp / kPlaces].scheduler().l1_evicted(warp % kPlaces, line, now);
}

void Core::queue_has_room(Cycles now) {
  for (const auto& pipes : pipes_) {
    Cycles& gate = pipes->gates[static_cast<size_t>(Unit::Memory)];
    if (gate != kNever || pipes->load_store.is_full()) continue;
    gate = now;
    for (IssueStage& stage : stages_) stage.look_again(now);
  }
}

}  // namespace heddle
