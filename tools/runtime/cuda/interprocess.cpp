// Memory and events that processes share. Each process simulates GPUs of its own, with its own clock, and only the
// memory's contents are common to them.
#include <unistd.h>

#include <cstring>

#include "isa/check/checker.hpp"
#include "tools/runtime/cuda/page_file.hpp"
#include "tools/runtime/cuda/pools.hpp"
#include "tools/runtime/cuda/stream.hpp"

namespace heddle::cuda {
namespace {

struct MemoryTicket {
  PageFile::Name file;
  u64 bytes;
  u64 pool;  // The inode of its token.
};

constexpr Ticket kEventTicket = {"an event of Heddle's"};

std::span<std::byte> pages_of(const Allocation& allocation) {
  return {allocation.at(allocation.base), allocation.bytes};
}

const PageFile& token_of(Pool& pool) {
  if (!pool.token) pool.token = std::make_shared<PageFile>(u64{0});
  return *pool.token;
}

// What other processes write is not seen by the checker.
void write_ticket(Ticket* ticket, Region& region) {
  System& system = Runtime::get().system;
  const Allocation* const allocation = system.memory().find(region.address);
  require(ticket != nullptr && allocation != nullptr);
  if (!region.file) {
    const auto file = std::make_shared<PageFile>(round_up<u64>(allocation->bytes, getpagesize()));
    file->take_over(pages_of(*allocation));
    region.file = file;
  }
  if (system.checker) system.checker->set_written(*allocation, true);
  const u64 pool = region.block != nullptr ? token_of(*region.block->pool).name().inode : 0;
  const MemoryTicket content{region.file->name(), region.bytes, pool};
  std::memcpy((*ticket = {}).data(), &content, sizeof content);
}

MemoryTicket read_ticket(const Ticket& ticket) {
  MemoryTicket content{};
  std::memcpy(&content, ticket.data(), sizeof content);
  return content;
}

void map_file(const PageFile& file, const Allocation& allocation) {
  require(allocation.bytes <= file.bytes());
  file.map_over(pages_of(allocation), 0);
}

}  // namespace

void export_memory(Ticket* ticket, Pointer pointer) {
  Region* const region = region_at(facts_of(pointer).start);
  require(region != nullptr && region->origin == Region::kAllocated && region->home == CopyEnd::Home::Device);
  write_ticket(ticket, *region);
}

void open_memory(Pointer* pointer, Ticket ticket, u32 flags) {
  constexpr u32 kEnablesPeers = 1;
  const MemoryTicket content = read_ticket(ticket);
  require(pointer != nullptr && flags <= kEnablesPeers);
  require(content.file.process != getpid(), kInvalidContext);
  const PageFile file(content.file);
  require(content.bytes != 0 && content.bytes <= file.bytes());
  const std::shared_ptr<Allocation> allocation = unmapped_allocation(content.bytes, current_card());
  const Address base = allocation->base;
  map_file(file, *allocation);
  Runtime::get().memory().map(allocation);
  add_region(base, {content.bytes, CopyEnd::Home::Device, base, allocation->at(base), Region::kImported});
  *pointer = pointer_at(base);
}

void close_memory(Pointer pointer) {
  Runtime::get().system.schedule.wait_for_all();
  require(region_at(pointer) != nullptr && region_at(pointer)->origin == Region::kImported);
  remove_region(address_of(pointer));
  Runtime::get().release(address_of(pointer));
}

// Recording such an event waits until it is reached, so another process never has to wait for it.
void export_event(Ticket* ticket, Handle event) {
  require((event_of(event)->flags & Event::kBetweenProcesses) != 0, kInvalidHandle);
  give(ticket, kEventTicket);
}

void open_event(Handle* event, Ticket ticket) {
  require(ticket == kEventTicket);
  create_event(event, Event::kBetweenProcesses | Event::kWithoutTiming);
}

void export_pool(int* file, Handle pool, int handle_kind, u32 flags) {
  require(file != nullptr && flags == 0 && handle_kind == kAsFile && pool_of(pool)->handle_kinds == kAsFile);
  *file = token_of(*pool_of(pool)).descriptor();
}

void import_pool(Handle* pool, intptr_t file, int handle_kind, u32 flags) {
  require(pool != nullptr && flags == 0 && handle_kind == kAsFile);
  const auto made = std::make_shared<Pool>(current_card());
  made->is_imported = true;
  made->token = std::make_shared<PageFile>(static_cast<int>(file));
  require(made->token->bytes() == 0);
  *pool = add_pool(made);
}

void export_from_pool(Ticket* ticket, Pointer pointer) {
  Region* const region = region_at(pointer);
  require(region != nullptr && region->block != nullptr && region->block->pool->handle_kinds == kAsFile);
  write_ticket(ticket, *region);
}

void import_from_pool(Pointer* pointer, Handle pool, const Ticket* ticket) {
  const MemoryTicket content = read_ticket(given(ticket));
  require(pointer != nullptr && pool_of(pool)->is_imported && content.pool == token_of(*pool_of(pool)).name().inode);
  const PageFile file(content.file);
  require(content.bytes != 0 && content.bytes <= file.bytes());
  const auto block = std::make_shared<PoolBlock>(pool_of(pool), content.bytes);
  map_file(file, *block->memory);
  allocate_block(*block);
  *pointer = block->pointer();
}

}  // namespace heddle::cuda
