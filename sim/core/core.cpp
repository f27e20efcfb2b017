#include "sim/core/core.hpp"

namespace heddle {

Core::Core(const GpuConfig& config, u32 number, GroupCommons& commons, ReadOnlyCache& constants,
           ReadOnlyCache& instructions)
    : config_(config),
      number_(number),
      warps_per_stage_(divide_up(config.core.max_warps, config.core.schedulers)),
      port_(commons.port),
      counters_(commons.counters),
      warps_(size_t{warps_per_stage_} * config.core.schedulers * config.chip.cores_per_processor),
      constants_(constants),
      instructions_(instructions),
      ended_blocks_(commons.ended_blocks) {
  for (u32 part = 0; part < config.chip.cores_per_processor; ++part) {
    pipes_.push_back(
        std::make_unique<MemoryPipes>(config, number * config.chip.cores_per_processor + part, commons, *this));
    constants.attach(pipes_.back()->number, *this);
    instructions.attach(pipes_.back()->number, *this);
    for (u32 stage = 0; stage < config.core.schedulers; ++stage) {
      for (WarpId id = 0; id < warps_per_stage_; ++id) warp_at(stages_.size(), id).pipes = pipes_.back().get();
      stages_.emplace_back(PolicyMaker{config, counters_}, pipes_.back()->gates);
    }
  }
  due_.resize(stages_.size());
}

void Core::begin_launch(u64 shared_bytes_in_use, u32 warp_size) {
  const u64 carved_out = config_.shared.in_l1 ? std::max(shared_bytes_in_use, config_.shared.least_carve_out) : 0;
  for (const auto& pipes : pipes_) pipes->load_store.begin_launch(carved_out, warp_size);
  constants_.invalidate();
  for (ResidentWarp& resident : warps_) resident.skip_goal = 0;
}

void Core::dispatch(const BlockStart& start) {
  starts_.push(start);
  next_time_ = std::min(next_time_, start.time);
}

void Core::deliver(const Request& response) {
  NetworkPort& network = pipes_[response.core - pipes_[0]->number]->network;
  network.deliver(response);
  next_time_ = std::min(next_time_, network.next_arrival());
}

void Core::resume_after_commit(Cycles now) {
  port_.now = now;
  for (ResidentWarp* resident : std::exchange(awaiting_commit_, {})) {
    resident->floor.extend_to({now, Stall::Memory});
    move_on(*resident, now);
  }
}

void Core::start_block(const BlockStart& start) {
  if (free_blocks_.size() == blocks_.size()) counted_until_ = std::max(counted_until_, start.time);
  if (free_blocks_.empty()) free_blocks_.push_back(&blocks_.emplace_back());
  ResidentBlock& block = *free_blocks_.back();
  free_blocks_.pop_back();
  block.state.start(*start.launch, start.number, number_, port_);
  if (start.profile != nullptr) start.profile->begin_block(block.state);
  block.stores = start.stores;
  block.work = 0;
  block.unfinished = block.state.live_warps;
  block.started = block.ends = start.time;
  block.warps.clear();
  for (Warp& warp : block.state.warps) {
    // Warps go round the stages, passing over any that has more than another.
    u32 stage = next_stage_;
    for (u32 step = 1; step < stages_.size(); ++step) {
      const u32 other = (next_stage_ + step) % stages_.size();
      if (stages_[other].resident_warps() < stages_[stage].resident_warps()) stage = other;
    }
    next_stage_ = (stage + 1) % stages_.size();
    const WarpId id = stages_[stage].admit();
    ResidentWarp& resident = *block.warps.emplace_back(&warp_at(stage, id));
    resident.warp = &warp;
    resident.block = &block;
    resident.profile = start.profile;
    block.work -= resident.work;
    resident.op = resident.instruction_end = resident.ops = start.kernel->ops.data();
    resident.floor = {start.time, Stall::Fetch};
    resident.idle_since = start.time;
    resident.fetched_offset = ~0U;
    resident.stage = stage;
    resident.id = id;
    resident.dependences.reset(start.kernel->kernel.slots);
    move_on(resident, start.time);
  }
}

// Warps that are skipping go on through several barriers, while the host's cache has their registers.
void Core::release_barrier(ResidentBlock& block, Cycles now) {
  constexpr u32 kMostSkipped = 32;
  const Wait released(std::max(now, barriers_counted_) + config_.core.barrier_latency, Stall::Barrier);
  for (u32 skipped = 0; std::exchange(block.state.released_warps, false); ++skipped) {
    for (ResidentWarp* resident : block.warps) {
      if (!resident->at_barrier || resident->warp->status != Warp::Status::Running) continue;
      if (resident->work < resident->skip_goal && skipped < kMostSkipped && skip_into_barrier(*resident)) continue;
      resident->at_barrier = false;
      resident->floor.extend_to(released);
      move_on(*resident, now);
    }
  }
}

void Core::finish_warp(ResidentWarp& resident, Cycles time) {
  ResidentBlock& block = *resident.block;
  counters_.stall_cycles[static_cast<size_t>(resident.wait.reason())] += time - resident.idle_since;
  if (resident.profile != nullptr)
    resident.profile->exiting(*resident.warp, resident.wait.reason(), time - resident.idle_since);
  counters_.warp_cycles += time - block.started;
  block.ends = std::max(block.ends, time);
  block.work += resident.work;
  ++resident.serial;
  stages_[resident.stage].scheduler().ended(resident.id);
  if (--block.unfinished != 0) return;

  for (const ResidentWarp* warp : block.warps) stages_[warp->stage].release(warp->id);
  free_blocks_.push_back(&block);
  ended_blocks_.push_back({block.ends, number_, block.state.launch, block.work});
  counters_.active_core_cycles += pipes_.size() * (block.ends - std::min(block.ends, counted_until_));
  counted_until_ = std::max(counted_until_, block.ends);
}

bool Core::list_blocks(std::vector<Block*>& into) {
  for (ResidentBlock& block : blocks_) {
    if (block.unfinished != 0) into.push_back(&block.state);
  }
  const auto about_to_end = [](const ResidentBlock& block) {
    return block.unfinished != 0 && block.state.live_warps == 0;
  };
  return starts_.next_time() == kNever && std::ranges::none_of(blocks_, about_to_end);
}

}  // namespace heddle
