// Looks for bugs in the launches that it observes, which must run without timing on one host thread.
#pragma once

#include "isa/check/accesses.hpp"
#include "isa/check/barriers.hpp"
#include "isa/check/matrix_hazards.hpp"
#include "isa/check/meetings.hpp"
#include "isa/check/races.hpp"
#include "isa/check/undefined_values.hpp"
#include "isa/check/waits.hpp"
#include "isa/execute/observer.hpp"

namespace heddle {

class Checker final : public Observer {
 public:
  void set_written(const Allocation& allocation, bool is_written) { accesses_.set_written(allocation, is_written); }
  void note_written(const Allocation& allocation, Address address, u64 bytes) {
    accesses_.note_written(allocation, address, bytes);
  }
  std::vector<Finding> findings() const { return findings_.list(); }

  // ptxas drops a __syncwarp where it knows that the lanes are together, so SASS is taken to run in lockstep.
  void begin_launch(const Launch& launch) override {
    ordering_ = Ordering(launch.independent_threads && launch.kernel->isa == "ptx");
    meetings_.begin_launch(*launch.kernel);
    races_.begin_launch(*launch.kernel);
  }

  void begin_block(const Block& block) override {
    ordering_.begin_block(block);
    meetings_.begin_block(block);
    accesses_.begin_block(block);
    races_.begin_block(block);
    undefined_.begin_block(block);
    waits_.begin_block(block);
    hazards_.begin_block(block);
  }

 private:
  void executing(const Warp& warp, const Instruction& instruction) override {
    meetings_.executing(warp, instruction);
    races_.executing(warp, instruction);
    undefined_.executing(warp, instruction);
  }

  void executed(const Warp& warp, const Instruction& instruction) override {
    const std::vector<Piece> pieces = pieces_of(warp, instruction);
    waits_.executed(warp, instruction);
    hazards_.executed(warp, instruction);
    accesses_.executed(warp, pieces);
    undefined_.executed(warp, instruction, pieces);
    meetings_.executed(warp, instruction);
    races_.executed(warp, instruction, pieces);
    barriers_.executed(warp, instruction);
  }

  void faulted(const Warp& warp, const Instruction& instruction) override {
    waits_.executed(warp, instruction);
    accesses_.check_addresses(warp, instruction);
  }

  Findings findings_;
  Ordering ordering_;
  MeetingFinder meetings_{ordering_};
  UndefinedValues undefined_{findings_};
  AccessChecker accesses_{undefined_, findings_};
  RaceChecker races_{ordering_, findings_};
  BarrierChecker barriers_{ordering_, findings_};
  WaitChecker waits_{findings_};
  MatrixHazardChecker hazards_{findings_};
};

}  // namespace heddle
