#include "tools/runtime/cuda/page_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <linux/memfd.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <utility>

#include "tools/runtime/cuda/api.hpp"

namespace heddle::cuda {
namespace {

constexpr const char* kLabel = "heddle-device-memory";

void require_of_host(bool has_worked) {
  if (!has_worked) refuse(kOutOfMemory, "this computer cannot share device memory: " + std::string(strerror(errno)));
}

struct stat status_of(int descriptor) {
  struct stat status{};
  fstat(descriptor, &status);
  return status;
}

// A stale or mistaken handle must not open some other file.
int open_pages(const std::string& path, u64 inode) {
  std::error_code error;
  struct stat status{};
  require(std::filesystem::read_symlink(path, error).string().starts_with(fmt::format("/memfd:{}", kLabel)) &&
          stat(path.c_str(), &status) == 0 && status.st_ino == inode);
  const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC);
  require_of_host(descriptor >= 0);
  return descriptor;
}

}  // namespace

PageFile::PageFile(u64 bytes) : descriptor_(static_cast<int>(syscall(SYS_memfd_create, kLabel, MFD_CLOEXEC))) {
  require_of_host(descriptor_ >= 0);
  grow(bytes);
}

PageFile::PageFile(const Name& name)
    : descriptor_(open_pages(fmt::format("/proc/{}/fd/{}", name.process, name.descriptor), name.inode)) {}

PageFile::PageFile(int descriptor) : PageFile(Name{getpid(), descriptor, status_of(descriptor).st_ino}) {}
PageFile::~PageFile() { close(descriptor_); }

PageFile::Name PageFile::name() const { return {getpid(), descriptor_, status_of(descriptor_).st_ino}; }
u64 PageFile::bytes() const { return status_of(descriptor_).st_size; }

int PageFile::descriptor() const {
  const int another = dup(descriptor_);
  require_of_host(another >= 0);
  return another;
}

void PageFile::grow(u64 bytes) const {
  require_of_host(ftruncate(descriptor_, static_cast<off_t>(this->bytes() + bytes)) == 0);
}

void PageFile::discard(u64 offset, u64 bytes) const {
  fallocate(descriptor_, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, static_cast<off_t>(offset),
            static_cast<off_t>(bytes));
}

void PageFile::map_over(std::span<std::byte> pages, u64 offset) const {
  require_of_host(mmap(pages.data(), pages.size(), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, descriptor_,
                       static_cast<off_t>(offset)) != MAP_FAILED);
}

// Pieces that are all zeros stay holes, which cost the host nothing.
void PageFile::take_over(std::span<std::byte> pages) const {
  static constexpr std::array<std::byte, 4096> kZeros{};
  for (u64 at = 0; at < pages.size(); at += kZeros.size()) {
    const u64 bytes = std::min(kZeros.size(), pages.size() - at);
    if (std::memcmp(&pages[at], kZeros.data(), bytes) != 0)
      require_of_host(std::cmp_equal(pwrite(descriptor_, &pages[at], bytes, static_cast<off_t>(at)), bytes));
  }
  map_over(pages, 0);
}

}  // namespace heddle::cuda
