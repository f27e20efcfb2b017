#include "tools/runtime/cuda/pools.hpp"

#include "isa/check/checker.hpp"
#include "isa/support/text.hpp"
#include "tools/runtime/cuda/work.hpp"

namespace heddle::cuda {
namespace {

enum PoolAttribute : u8 {
  kFirstPolicy = 1,
  kThreshold = 4,
  kReserved = 5,
  kMostReserved = 6,
  kUsed = 7,
  kMostUsed = 8
};

struct PoolsOfCard {
  Handle by_default;
  std::shared_ptr<Pool> current, of_graphs;
};

std::set<Pool*> living;
Handles<Pool> pools;
std::map<u32, PoolsOfCard> of_cards;

PoolsOfCard& pools_on(int device) {
  require_device(device);
  if (!of_cards.contains(device)) {
    const auto by_default = std::make_shared<Pool>(device);
    of_cards[device] = {pools.add(by_default), by_default, std::make_shared<Pool>(device)};
    of_cards[device].of_graphs->threshold = kNever;
  }
  return of_cards[device];
}

bool is_of_graphs(const PoolBlock& block) { return block.pool == graph_pool(block.pool->card); }

void read_level(const Pool& pool, int attribute, void* value) {
  const Pool::Level& level = attribute >= kUsed ? pool.used : pool.reserved;
  give(static_cast<u64*>(value), attribute == kUsed || attribute == kReserved ? level.now : level.most);
}

// Only the high-water marks can be set, and only to zero, which starts them again.
void reset_level(Pool& pool, int attribute, const void* value) {
  require((attribute == kMostUsed || attribute == kMostReserved) && given(static_cast<const u64*>(value)) == 0);
  Pool::Level& level = attribute == kMostUsed ? pool.used : pool.reserved;
  level.most = level.now;
}

// Memory stays associated with graphs, and so counts as used, until it is trimmed.
int pool_attribute_for(int graph_attribute) {
  constexpr std::array kAttributes = {kReserved, kMostReserved, kReserved, kMostReserved};
  require(static_cast<u32>(graph_attribute) < kAttributes.size());
  return kAttributes.at(graph_attribute);
}

void allocate_in(const std::shared_ptr<Pool>& pool, Pointer* pointer, size_t bytes, Handle stream) {
  give(pointer, nullptr);
  require(!pool->is_imported, kNotPermitted);
  if (bytes == 0) return;
  const auto block = std::make_shared<PoolBlock>(is_capturing(stream) ? graph_pool(pool->card) : pool, bytes);
  block->memory->grants = pool->grants;
  submit(stream, AllocationWork{block});
  *pointer = block->pointer();
}

// The host's part in freeing. Kernels that are queued may still use the memory.
void begin_freeing(PoolBlock& block) {
  require(block.is_allocated());
  if (!block.pool->is_imported) block.pool->used.set(block.pool->used.now - block.bytes);
  if (!is_of_graphs(block)) remove_region(block.memory->base);
  ++block.pending_frees;
  block.while_allocated = nullptr;
}

void end_freeing(PoolBlock& block) {
  if (--block.pending_frees != 0 || block.is_allocated()) return;
  Runtime::get().release(block.memory->base);
  block.memory->discard();
}

}  // namespace

Pool::Pool(u32 of_card) : card(of_card), grants{bit(card), bit(card)} { living.insert(this); }

Pool::~Pool() {
  Runtime::get().memory(card).return_capacity(reserved.now);
  living.erase(this);
}

void Pool::use(const std::string& name, u64 bytes) {
  const u64 wanted = used.now + bytes;
  if (wanted > limit) refuse(kOutOfMemory, fmt::format("{} would take its pool past {}", name, size_text(limit)));
  if (wanted > reserved.now) {
    trim(0);
    take_capacity(name, bytes, card);
    reserved.set(wanted);
  }
  used.set(wanted);
}

void Pool::trim(u64 kept_bytes) {
  const u64 kept = std::clamp(kept_bytes, used.now, reserved.now);
  Runtime::get().memory(card).return_capacity(reserved.now - kept);
  reserved.set(kept);
}

PoolBlock::PoolBlock(std::shared_ptr<Pool> of_pool, u64 size)
    : pool(std::move(of_pool)), bytes(size), memory(unmapped_allocation(bytes, pool->card)) {
  memory->grants = pool->grants;
  const Address base = memory->base;
  add_region(base, {bytes, CopyEnd::Home::Device, base, memory->at(base), Region::kPooled, pool->card, nullptr, this});
  pool->blocks.insert(this);
}

PoolBlock::~PoolBlock() {
  remove_region(memory->base);
  pool->blocks.erase(this);
}

void allocate_block(PoolBlock& block) {
  System& system = Runtime::get().system;
  if (!block.pool->is_imported) block.pool->use(block.memory->name, block.bytes);
  block.while_allocated = block.shared_from_this();
  system.memory().map(block.memory);
  if (system.checker && !block.pool->is_imported) system.checker->set_written(*block.memory, false);
}

void free_block(const std::shared_ptr<PoolBlock>& block) {
  begin_freeing(*block);
  end_freeing(*block);
  trim_pools_to_thresholds();
}

Op start(const AllocationWork& work, const Turn& turn) {
  allocate_block(*work.block);
  return start(EmptyParameters{}, turn);
}

Op start(const FreeWork& work, const Turn& turn) {
  begin_freeing(*work.block);
  return Runtime::get().system.schedule.add({.finish = [work](const Operation&) { end_freeing(*work.block); }}, turn);
}

const std::shared_ptr<Pool>& pool_of(Handle handle) { return pools.at(handle, kInvalidValue); }
Handle add_pool(const std::shared_ptr<Pool>& pool) { return pools.add(pool); }
const std::shared_ptr<Pool>& graph_pool(u32 card) { return pools_on(static_cast<int>(card)).of_graphs; }

std::shared_ptr<PoolBlock> graph_block_at(Pointer pointer) {
  const Region* const region = region_at(pointer);
  require(region != nullptr && region->block != nullptr && is_of_graphs(*region->block));
  return region->block->shared_from_this();
}

void trim_pools_to_thresholds() {
  for (Pool* pool : living) pool->trim(pool->threshold);
}

void make_room(u32 card, u64 bytes) {
  if (Runtime::get().memory(card).free_bytes() >= bytes) return;
  for (Pool* pool : living) {
    if (pool->card == card) pool->trim(0);
  }
}

void create_pool(Handle* pool, const PoolProperties* properties) {
  require(pool != nullptr && given(properties).kind == kPinnedKind);
  require(properties->handle_kinds == 0 || properties->handle_kinds == kAsFile, kNotSupported);
  const auto made = std::make_shared<Pool>(card_at(properties->place));
  made->handle_kinds = properties->handle_kinds;
  if (properties->most_bytes != 0) made->limit = properties->most_bytes;
  *pool = pools.add(made);
}

// It lasts until its allocations have been freed.
void destroy_pool(Handle pool) {
  PoolsOfCard& of_card = pools_on(static_cast<int>(pool_of(pool)->card));
  require(pool != of_card.by_default);
  if (of_card.current.get() == pool) of_card.current = pool_of(of_card.by_default);
  pools.remove(pool);
}

void default_pool_of(Handle* pool, int device) { give(pool, pools_on(device).by_default); }
void current_pool_of(Handle* pool, int device) { give(pool, pools_on(device).current.get()); }

void choose_pool(int device, Handle pool) {
  PoolsOfCard& of_card = pools_on(device);
  require(std::cmp_equal(pool_of(pool)->card, device) && !pool_of(pool)->is_imported);
  of_card.current = pool_of(pool);
}

void allocate_in_stream(Pointer* pointer, size_t bytes, Handle stream) {
  allocate_in(pools_on(static_cast<int>(card_of_stream(stream))).current, pointer, bytes, stream);
}

void allocate_from_pool(Pointer* pointer, size_t bytes, Handle pool, Handle stream) {
  allocate_in(pool_of(pool), pointer, bytes, stream);
}

void trim_pool(Handle pool, size_t kept_bytes) { pool_of(pool)->trim(kept_bytes); }

void pool_attribute(Handle pool, int attribute, void* value) {
  const Pool& chosen = *pool_of(pool);
  require(attribute >= kFirstPolicy && attribute <= kMostUsed);
  if (attribute < kThreshold) give(static_cast<int*>(value), chosen.reuse_policies.at(attribute - kFirstPolicy));
  if (attribute == kThreshold) give(static_cast<u64*>(value), chosen.threshold);
  if (attribute > kThreshold) read_level(chosen, attribute, value);
}

void set_pool_attribute(Handle pool, int attribute, const void* value) {
  Pool& chosen = *pool_of(pool);
  if (attribute >= kFirstPolicy && attribute < kThreshold) {
    chosen.reuse_policies.at(attribute - kFirstPolicy) = given(static_cast<const int*>(value));
  } else if (attribute == kThreshold) {
    chosen.threshold = given(static_cast<const u64*>(value));
  } else {
    reset_level(chosen, attribute, value);
  }
}

void pool_access(int* flags, Handle pool, const MemoryPlace* place) {
  give(flags, access_flags(pool_of(pool)->grants, place));
}

// Kernels that are already queued keep the access that they had.
void set_pool_access(Handle pool, const MemoryAccess* accesses, size_t count) {
  Pool& chosen = *pool_of(pool);
  require(accesses != nullptr || count == 0);
  Grants grants = chosen.grants;
  grant(grants, chosen.card, {accesses, count});
  require((grants.writers & bit(chosen.card)) != 0, kInvalidDevice);
  if (takes_away(chosen.grants, grants)) Runtime::get().system.schedule.wait_for_all();
  chosen.grants = grants;
  for (PoolBlock* block : chosen.blocks) block->memory->grants = grants;
}

void graph_memory_attribute(int device, int attribute, void* value) {
  read_level(*pools_on(device).of_graphs, pool_attribute_for(attribute), value);
}

void set_graph_memory_attribute(int device, int attribute, const void* value) {
  reset_level(*pools_on(device).of_graphs, pool_attribute_for(attribute), value);
}

void trim_graph_memory(int device) { pools_on(device).of_graphs->trim(0); }

}  // namespace heddle::cuda
