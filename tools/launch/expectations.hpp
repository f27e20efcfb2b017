// The `expect` section of a launch file.
#pragma once

#include "tools/launch/npy.hpp"
#include "tools/launch/session.hpp"

namespace heddle {

struct Check {
  enum class Status : u8 { Passed, Failed, Skipped };

  std::string name;  // Of the buffer or counter.
  Status status;
  std::string message;
  // Of a counter: its value, and the bound that it broke, or else its last.
  struct Figure {
    f64 value, bound;
  };
  std::optional<Figure> figure{};
};

class Expectations {
 public:
  // Call before the session runs, so that a mistake in the section costs no time.
  explicit Expectations(Session& session);

  // Call after it. Reference files run now, without timing.
  std::vector<Check> check();

 private:
  struct Wanted {
    std::string buffer;
    std::string origin;
    f64 rtol = 0;
    f64 atol = 0;
    Session* reference = nullptr;
    std::optional<Array> values{};
  };

  void add_buffer(const std::string& name, const Node& entry);
  Array host_values(const std::string& name, const Node& reference);
  Session& reference_named(const Node& node);
  Check check_buffer(Wanted& wanted) const;
  Check check_counter(const Node& bounds) const;

  Session& session_;
  std::vector<Wanted> buffers_;
  std::vector<Node> counters_;
  std::map<fs::path, std::unique_ptr<Session>> references_;
  std::map<fs::path, std::map<std::string, Array>> host_references_;
};

}  // namespace heddle
