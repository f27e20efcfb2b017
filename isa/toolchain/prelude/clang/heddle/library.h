// The parts of the C library that device code sees.
#pragma once

static HEDDLE_BUILTIN void* memcpy(void* to, const void* from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
static HEDDLE_BUILTIN void* memset(void* to, int value, size_t bytes) { return __builtin_memset(to, value, bytes); }
extern "C" __device__ int printf(const char*, ...);

#ifdef __AMDGCN__
static __device__ __attribute__((noinline, nodebug)) void __assert_fail(const char* condition, const char* file,
                                                                        unsigned line, const char*) {
  printf("%s:%u: the assertion `%s` failed\n", file, line, condition);
  __builtin_trap();
}
#else
extern "C" __device__ int vprintf(const char*, const char*);
extern "C" __device__ void __assertfail(const char*, const char*, unsigned, const char*, size_t);
static HEDDLE_BUILTIN void __assert_fail(const char* condition, const char* file, unsigned line, const char* function) {
  __assertfail(condition, file, line, function, sizeof(char));
}
#endif

// Declared for clang's own <new>. A kernel that calls one is refused.
extern "C" __device__ void* malloc(size_t);
extern "C" __device__ void free(void*);
