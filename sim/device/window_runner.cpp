#include "sim/device/window_runner.hpp"

namespace heddle {

WindowRunner::WindowRunner(Chip& chip, Workers& workers, Cycles longest_window)
    : chip_(chip),
      workers_(workers),
      lead_(chip.config.network_latency()),
      window_(std::min({chip.config.shortest_round_trip(), Cycles{chip.config.dispatch.latency}, longest_window})) {
  for (MemoryPartition& partition : chip.partitions)
    partitions_.emplace_back(&partition, HostPrefetcher::queues_of(partition));
}

Time WindowRunner::next_time() const {
  Time next = chip_.crossbar.next_request();
  for (const auto& [partition, queues] : partitions_) next = earlier(next, partition->parts.next_time());
  if (!next.is_never()) next = next - lead_;
  for (const Core* core : chip_.cores) next = earlier(next, core->next_time());
  return earlier(next, earlier(chip_.crossbar.next_response(), block_ends_.next_time()));
}

std::span<const BlockEnd> WindowRunner::run_window(Time start, Time limit) {
  const Time end = done_until_ = earlier(start + window_, limit);
  ended_blocks_.clear();
  chip_.crossbar.carry_responses_before(end, workers_);
  run_groups(end);
  chip_.crossbar.carry_requests_before(end + lead_, workers_);
  run_partitions(end + lead_);
  chip_.crossbar.deliver_responses(workers_);
  while (block_ends_.next_time() < end) ended_blocks_.push_back(block_ends_.pop());
  return ended_blocks_;
}

void WindowRunner::run_groups(Time end) {
  busy_groups_.clear();
  busy_logs_.clear();
  for (CoreGroup& group : chip_.groups) {
    if (group.cores.next_time() >= end) continue;
    group.shared.port.memory_version = memory_version_;
    busy_groups_.push_back(&group);
    busy_logs_.push_back(&group.shared.port.log);
  }
  workers_.for_each(busy_groups_.size(), [&](u32 index) {
    Lockstep<Core>& cores = busy_groups_[index]->cores;
    for (Core* core : cores.parts()) HostPrefetcher::prepare(*core, end);
    cores.run_until(end);
  });
  memory_version_ += StoreLog::commit(busy_logs_, workers_) ? 1 : 0;

  for (CoreGroup* group : busy_groups_) {
    chip_.crossbar.collect(*group->terminal);
    for (const BlockEnd& ended : group->shared.ended_blocks) block_ends_.push(ended.time, ended);
    group->shared.ended_blocks.clear();
  }
}

void WindowRunner::run_partitions(Time end) {
  Mail<Crossbar::Message>& mail = chip_.crossbar.mail_to_partitions();
  mail.gather();
  busy_partitions_.clear();
  for (u32 number = 0; number < partitions_.size(); ++number) {
    if (mail.is_waiting_for(number) || partitions_[number].first->parts.next_time() < end)
      busy_partitions_.push_back(number);
  }
  workers_.for_each(busy_partitions_.size(), [&](u32 index) {
    const auto& [partition, queues] = partitions_[busy_partitions_[index]];
    chip_.crossbar.deliver_to_partition(busy_partitions_[index]);
    HostPrefetcher::prepare(queues, end);
    partition->parts.run_until(end);
  });
  mail.clear();
  for (const u32 number : busy_partitions_) chip_.crossbar.collect(partitions_[number].first->terminal);
}

}  // namespace heddle
