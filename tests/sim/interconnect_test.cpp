// The ports, the crossbar and the links between chiplets, each alone.
#include <algorithm>

#include "sim/interconnect/chiplet_links.hpp"
#include "sim/interconnect/crossbar.hpp"
#include "sim/interconnect/memory_bus.hpp"
#include "sim/interconnect/store_path.hpp"
#include "tests/sim/levels.hpp"

namespace heddle::test {
namespace {

struct Sleeper final : Clocked {
  void run(Time /*now*/) override { sleep_until(Time::never()); }
};

// When four cores' stores of 32 bytes, all sent at once, reach the partition. Cores 0 and 2 share a cluster.
CycleList arrivals(const std::string& key) {
  Bench bench(Setup{}.with({"l2.chiplets=1", "l2.slices=1", "chip.clusters=2", key}));
  const DeviceMemory memory(bench.config.dram.size);
  ManagedMemory managed(bench.config);
  PageTable pages(bench.config);
  Crossbar crossbar(bench.config, {memory, managed, pages}, bench.banks);
  connect(crossbar.add_partition(), bench.below);
  Crossbar::CoreTerminal& terminal = crossbar.add_group({bench.config, bench.counters.policies()});
  for (u16 core = 0; core < 4; ++core) {
    Request store = bench.store(0);
    store.core = core;
    store.cluster = core % 2;
    terminal.request(store, Time(100));
  }
  crossbar.collect(terminal);
  Workers workers(1);
  crossbar.carry_requests_before(Time(101), workers);
  crossbar.mail_to_partitions().gather();
  crossbar.deliver_to_partition(0);
  // Mail comes cluster by cluster. A partition puts it in order of time.
  std::ranges::sort(bench.below.cycles);
  return bench.below.cycles;
}

}  // namespace

TEST_CASE("Mail reaches each receiver in order of outbox and then of posting, and only once") {
  Mail<int> mail(70);
  Mail<int>::Outbox& first = mail.add_outbox();
  Mail<int>::Outbox& second = mail.add_outbox();
  const auto read = [&](u32 receiver) {
    std::vector<int> messages;
    mail.read(receiver, [&](int message) { messages.push_back(message); });
    return messages;
  };
  second.post(69, 1);
  first.post(69, 2);
  first.post(5, 3);
  first.post(69, 4);
  REQUIRE(mail.gather());
  CHECK(read(69) == std::vector{2, 4, 1});
  CHECK(read(5) == std::vector{3});
  CHECK(!mail.is_waiting_for(4));

  mail.clear();
  CHECK(!mail.gather());
  first.post(5, 6);
  REQUIRE(mail.gather());
  CHECK(read(5) == std::vector{6});
  CHECK(read(69).empty());
}

TEST_CASE("A core's port sends and receives at its rates, and a store of part of a sector also sends a mask") {
  Bench bench(Setup{}.with({"network.latency=40", "network.bytes_per_cycle=16", "network.store_bytes_per_cycle=8",
                            "network.mask_cycles=3"}));
  Link link;
  Sleeper core;
  CorePort port(bench.config, link, bench.counters);
  port.attach(core);
  bench.put_between_probes(port);
  for (const Request& request : {bench.store(0), bench.store(0, 1), bench.load(0), bench.load(0)})
    port.request(request, Time(0));
  CHECK(bench.below.cycles == CycleList{40, 40 + 4, 40 + 4 + 4 + 3, 40 + 4 + 4 + 3 + 1});

  port.respond(bench.load(0), Time(200));
  port.respond(bench.load(0), Time(200));
  CHECK(core.next_time() == Time(200));
  while (!port.next_arrival().is_never()) port.receive(port.next_arrival());
  CHECK(bench.above.cycles == CycleList{200, 202});
  CHECK(bench.count("network.request_bytes") == 64);
  CHECK(bench.count("network.response_bytes") == 64);
}

TEST_CASE("Cores queue at their cluster's port, and clusters at the crossbar") {
  CHECK(arrivals("network.cluster_bytes_per_cycle=0") == CycleList{100, 100, 100, 100});
  CHECK(arrivals("network.cluster_bytes_per_cycle=8") == CycleList{100, 100, 104, 104});
  CHECK(arrivals("network.crossbar_bytes_per_cycle=16") == CycleList{100, 102, 104, 106});
}

TEST_CASE("Stores take a slice's store path in the order of their arrival, and loads go past") {
  Bench bench(Setup{}.with({"l2.store_bytes_per_cycle=4"}));
  StorePath path(bench.config, bench.counters);
  bench.put_between_probes(path);
  path.request(bench.store(0), Time(12));
  path.request(bench.store(128), Time(10));
  path.request(bench.load(256), Time(13));
  run_to_end({&path});
  CHECK(bench.below.cycles == CycleList{13, 10, 10 + 32 / 4});
}

TEST_CASE("The memory bus deals addresses to the channels, and gives data back in order of time") {
  Bench bench(Setup{}.with({"l2.chiplets=1", "l2.slices=1", "dram.channels=2", "l2.hash=modulo"}));
  const AddressMap map(bench.config, bench.counters.policies());
  MemoryBus bus(map);
  Probe second;
  bus.add_slice(bench.above);
  bus.add_channel(bench.below);
  bus.add_channel(second);
  const u64 piece = bench.config.l2.interleave_bytes;
  for (const Address line : {0 * piece, 3 * piece}) bus.request(bench.load(line), Time(0));
  REQUIRE(second.messages.size() == 1);
  CHECK(second.messages[0].address == piece);
  bus.respond(bench.below.messages.at(0), Time(90));
  bus.respond(second.messages[0], Time(70));
  run_to_end({&bus});
  CHECK(bench.above.cycles == CycleList{70, 90});
  CHECK(bench.above.messages[0].line == 3 * piece);
}

TEST_CASE("The topology says which slice fetches a line of another chiplet, whatever the latency") {
  const bool is_homed = GENERATE(false, true);
  const u32 latency = GENERATE(0, 100);
  Bench bench(Setup{}.with({"l2.chiplets=2", "l2.slices=2", "dram.channels=1", "l2.fetch_bytes=32",
                            is_homed ? "l2.topology=homed" : "l2.topology=private",
                            fmt::format("l2.peer_latency={}", latency)}));
  const AddressMap map(bench.config, bench.counters.policies());
  ChipletLinks links(bench.config, map, bench.counters);
  L2Slice near(bench.config, map, {0, 0}, bench.counters);
  L2Slice far(bench.config, map, {1, 0}, bench.counters);
  for (L2Slice* slice : {&near, &far}) {
    links.add_slice(*slice);
    bench.put_between_probes(*slice);
  }
  Address line = 0;
  while (map.home_chiplet_of(line) != 1) line += bench.config.l2.interleave_bytes;
  near.request(bench.load(line), Time(0));
  run_to_end({&links, &near, &far});
  REQUIRE(bench.below.cycles == CycleList{latency});
  MemoryLevel* const fetcher = bench.below.messages[0].requester;
  CHECK(fetcher == (is_homed ? &far : &near));
  fetcher->respond(bench.below.messages[0], Time(500));
  run_to_end({&links, &near, &far});
  CHECK(bench.above.cycles == CycleList{500 + bench.config.l2.latency});
  CHECK(bench.count("l2.peer_bytes") == 32);
}

}  // namespace heddle::test
