// An SM, a CU, or a workgroup processor of two CUs. An instruction executes when it issues; all else here decides when
// that is.
#pragma once

#include <deque>

#include "sim/core/dependences.hpp"
#include "sim/core/issue_stage.hpp"
#include "sim/memory/load_store_unit.hpp"
#include "sim/memory/read_only_cache.hpp"
#include "sim/stats/profile.hpp"

namespace heddle {

// A launch's stores from one core that may outlast their warps.
struct alignas(64) PostedStores {
  u32 unfinished = 0;
  Cycles last_end = 0;

  // kNever if that is not known yet.
  Cycles end() const { return unfinished == 0 ? last_end : kNever; }
};

// A block that the dispatcher has sent to a core.
struct BlockStart {
  Cycles time;
  const Launch* launch;
  const TimedKernel* kernel;
  u64 number;
  PostedStores* stores;
  CoreProfile* profile;  // If set, it is told of every instruction.
};

struct BlockEnd {
  Cycles time;
  u32 core;
  const Launch* launch;
  u64 work;  // The operations that it ran, unless it was sampled.
};

// What the cores of a group have in common.
struct GroupCommons {
  explicit GroupCommons(const DeviceMemory& memory) : port(memory) { port.bulk = &bulk; }

  Port port;
  BulkTransfer bulk;
  Counters counters;
  Link link;
  std::vector<Request> outbox;
  std::vector<BlockEnd> ended_blocks;
};

class Core final : public MemoryListener {
 public:
  Core(const GpuConfig& config, u32 number, GroupCommons& commons, ReadOnlyCache& constants,
       ReadOnlyCache& instructions);
  Core(const Core&) = delete;
  Core& operator=(const Core&) = delete;

  void begin_launch(u64 shared_bytes_in_use, u32 warp_size);
  void dispatch(const BlockStart& start);
  void deliver(const Request& response);
  // Lets warps go on that were waiting for the end of a window.
  void resume_after_commit(Cycles now);

  Cycles next_time() const { return next_time_; }
  // In warming.cpp.
  void warm_host(Cycles end);
  void run(Cycles now);

  bool has_blocks() const { return free_blocks_.size() != blocks_.size() || starts_.next_time() != kNever; }

  // Ends any skip, and appends the operations run in each place for a warp since the last call.
  void take_work(std::vector<f64>& into);
  // Makes that count the same for all the warps of a block.
  void level_work_in_blocks();
  // Lets each place run this many more operations in next to no time.
  void skip_ahead(std::span<const f64> operations);
  bool is_skipping() const;

  // False if a block is about to start, so that the list is not yet all that will run.
  bool list_blocks(std::vector<Block*>& into);

 private:
  // What a scheduler counts for in a request's number for its warp.
  static constexpr u32 kPlaces = 64;

  struct ResidentBlock;
  struct MemoryPipes;

  struct alignas(64) ResidentWarp {
    Warp* warp = nullptr;
    const TimedOp* op = nullptr;  // The next to issue.
    const TimedOp* instruction_end = nullptr;
    const TimedOp* ops = nullptr;
    CoreProfile* profile = nullptr;
    Wait floor;  // No earlier than this, whatever the operands.
    Wait wait;   // All that the next operation waits for.
    Cycles idle_since = 0;
    u64 work = 0;
    u64 skip_goal = 0;  // Of `work`. The next warp in this place inherits both.
    u32 fetched_offset = 0;
    u32 serial = 1;  // Changes when the warp ends.
    u8 stage = 0;
    u8 id = 0;
    bool at_barrier = false;
    MemoryPipes* pipes = nullptr;
    ResidentBlock* block = nullptr;
    Dependences dependences;
    const TimedOp* clause = nullptr;  // What opened the one that it is in, whose pipe it holds.
  };

  struct ResidentBlock {
    Block state;
    std::vector<ResidentWarp*> warps;
    u32 unfinished = 0;
    Cycles started = 0;
    Cycles ends = 0;
    u64 work = 0;
    PostedStores* stores = nullptr;
  };

  // What each CU of a workgroup processor has of its own.
  struct MemoryPipes {
    MemoryPipes(const GpuConfig& config, u16 core, GroupCommons& commons, MemoryListener& listener)
        : number(core),
          network(config.network, commons.counters, commons.outbox, commons.link),
          load_store(config, commons.counters, network, listener),
          shared_path(config.shared.in_l1 ? load_store.data_path : own_shared_path) {}

    PipeTimes gates{};
    u16 number;
    NetworkPort network;
    LoadStoreUnit load_store;
    Resource own_shared_path;
    Resource& shared_path;
  };

  // A memory operation, or with no `op` an instruction fetch.
  struct Unfinished {
    ResidentWarp* warp;
    const TimedOp* op;
    u32 requests;
    Dependences::Numbers numbers;
    Wait end;
    u32 posted_by = 0;  // The warp's serial, for a store that may outlast it.
    PostedStores* stores = nullptr;
  };

  // In core.cpp: blocks coming and going.
  void start_block(const BlockStart& start);
  void release_barrier(ResidentBlock& block, Cycles now);
  void finish_warp(ResidentWarp& resident, Cycles time);

  // In issue.cpp.
  void take_turn(u32 stage_number, Cycles now);
  void issue(ResidentWarp& resident, IssueStage& stage, Cycles now);
  bool carry_out(ResidentWarp& resident, const TimedOp& op, Cycles now);
  void charge_stalls(const ResidentWarp& resident, const IssueStage& stage, Cycles now);
  void follow_clause(ResidentWarp& resident, const TimedOp& op, Cycles now);
  void close_clause(ResidentWarp& resident, Cycles now);
  static void execute(const ResidentWarp& resident);
  void move_on(ResidentWarp& resident, Cycles now);
  void schedule(ResidentWarp& resident);

  // In skipping.cpp.
  void skip(ResidentWarp& resident);
  bool skip_into_barrier(ResidentWarp& resident);

  // In access.cpp: what memory instructions do.
  bool fetch(ResidentWarp& resident, Cycles now);
  void access_memory(ResidentWarp& resident, const TimedOp& op, const Instruction& instruction, Cycles now);
  void send_access(ResidentWarp& resident, const Instruction& instruction, u32 ticket, Cycles now);
  Cycles access_shared(const ResidentWarp& resident, const TimedOp& op, const Instruction& instruction, Cycles now);
  void move_shared_to_memory(const ResidentBlock& block);
  void transfer_bulk(MemoryPipes& pipes, u32 ticket, Cycles now);
  Request request_for(u32 ticket, Access::Kind kind);
  void access_constants(MemoryPipes& pipes, u32 ticket, Cycles now);
  void receive(MemoryPipes& pipes, Cycles now);
  void request_done(u32 ticket, Cycles time) override;
  void queue_has_room(Cycles now) override;
  void l1_missed(u32 warp, Address line, Cycles now) override;
  void l1_evicted(u32 warp, Address line, Cycles now) override;

  ResidentWarp& warp_at(u32 stage, WarpId id) { return warps_[stage * warps_per_stage_ + id]; }

  Cycles next_time_ = kNever;
  const GpuConfig& config_;
  u16 number_;
  u32 warps_per_stage_;
  Port& port_;
  Counters& counters_;
  std::vector<IssueStage> stages_;
  std::vector<ResidentWarp> warps_;
  std::vector<u64> due_;  // By stage, the warps that are likely to run in this window.
  EventQueue<BlockStart> starts_;

  std::vector<std::unique_ptr<MemoryPipes>> pipes_;
  ReadOnlyCache& constants_;
  ReadOnlyCache& instructions_;
  Pool<Unfinished> unfinished_;
  std::map<u32, std::vector<BulkTransfer::Completion>> completions_;  // By ticket.
  std::vector<Request> constant_lines_;

  std::vector<BlockEnd>& ended_blocks_;
  std::deque<ResidentBlock> blocks_;
  std::vector<ResidentBlock*> free_blocks_;
  std::vector<ResidentWarp*> awaiting_commit_;
  Cycles barriers_counted_ = 0;  // When all the warps that have reached one will have been.
  u32 next_stage_ = 0;
  u32 first_turn_ = 0;
  Cycles counted_until_ = 0;  // Of the cycles in which the core had a block.
};

}  // namespace heddle
