// CUDA's warp matrix functions.
#pragma once
#include "cuda_bf16.h"
#include "cuda_fp16.h"

#ifdef __AMDGCN__
#error "mma.h is for NVIDIA's GPUs; on AMD's, use the matrix built-ins as the hgemm workload does"
#endif

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major {
  static constexpr int by_columns = 0;
};
struct col_major {
  static constexpr int by_columns = 1;
};
enum layout_t { mem_row_major, mem_col_major };
namespace precision {
struct tf32;
}

template <class _T>
struct helper_traits {
  using storage_element_type = _T;
};
template <>
struct helper_traits<precision::tf32> {
  using storage_element_type = float;
};
template <class _T>
using __stored = typename helper_traits<_T>::storage_element_type;

// Every lane has 16 halves of an input, so that some are held twice.
template <class Use, int _M, int _N, int _K, class _T, class Layout = void>
struct fragment {
  static constexpr int num_elements = __is_same(Use, accumulator) ? _M * _N / 32
                                      : __is_same(_T, half)       ? 16
                                                                  : (__is_same(Use, matrix_a) ? _M : _N) * _K / 32;
  static constexpr int num_storage_elements = num_elements;
  alignas(4) alignas(__stored<_T>) __stored<_T> x[num_elements];
};

template <class Fragment, class _T>
HEDDLE_BUILTIN void fill_fragment(Fragment& filled, _T value) {
  for (auto& element : filled.x) element = value;
}

HEDDLE_BUILTIN float __float_to_tf32(float value) { return __int_as_float(__nvvm_f2tf32_rna(value)); }

// The built-ins take most types as ints, which is what Word says.
// clang-format off
#define HEDDLE_INPUT(_M, _N, _K, _T, Word, which, load) \
  template <class Layout> \
  HEDDLE_BUILTIN void load_matrix_sync(fragment<matrix_##which, _M, _N, _K, _T, Layout>& into, const __stored<_T>* from, unsigned stride) { \
    Word words[8]; \
    load(words, (const Word*)from, stride, Layout::by_columns); \
    memcpy(into.x, words, sizeof into.x); \
  }
#define HEDDLE_INPUTS(_M, _N, _K, _T, Word, builtin, suffix) \
  HEDDLE_INPUT(_M, _N, _K, _T, Word, a, builtin##_ld_a##suffix) HEDDLE_INPUT(_M, _N, _K, _T, Word, b, builtin##_ld_b##suffix)
#define HEDDLE_SUMS(_M, _N, _K, _T, Word, load, store) \
  HEDDLE_BUILTIN void load_matrix_sync(fragment<accumulator, _M, _N, _K, _T>& into, const _T* from, unsigned stride, layout_t layout) { \
    Word words[8]; \
    if (layout == mem_row_major) load(words, (const Word*)from, stride, 0); \
    else load(words, (const Word*)from, stride, 1); \
    memcpy(into.x, words, sizeof into.x); \
  } \
  HEDDLE_BUILTIN void store_matrix_sync(_T* into, const fragment<accumulator, _M, _N, _K, _T>& from, unsigned stride, layout_t layout) { \
    Word words[8]; \
    memcpy(words, from.x, sizeof from.x); \
    if (layout == mem_row_major) store((Word*)into, words, stride, 0); \
    else store((Word*)into, words, stride, 1); \
  }
#define HEDDLE_PRODUCT(_M, _N, _K, _T, Word, Sum, SumWord, multiply) \
  template <class _A, class _B> \
  HEDDLE_BUILTIN void mma_sync(fragment<accumulator, _M, _N, _K, Sum>& d, const fragment<matrix_a, _M, _N, _K, _T, _A>& a, \
                               const fragment<matrix_b, _M, _N, _K, _T, _B>& b, const fragment<accumulator, _M, _N, _K, Sum>& c) { \
    Word a_words[8], b_words[8]; \
    SumWord words[8]; \
    memcpy(a_words, a.x, sizeof a.x), memcpy(b_words, b.x, sizeof b.x), memcpy(words, c.x, sizeof c.x); \
    multiply(words, a_words, b_words, words, 2 * _A::by_columns + _B::by_columns, 0); \
    memcpy(d.x, words, sizeof d.x); \
  }
#define HEDDLE_SHAPE(_M, _N, shape) \
  HEDDLE_INPUTS(_M, _N, 16, half, int, __hmma_##shape, ) \
  HEDDLE_INPUTS(_M, _N, 16, __nv_bfloat16, int, __mma_bf16_##shape, ) \
  HEDDLE_INPUTS(_M, _N, 16, signed char, int, __imma_##shape, _s8) \
  HEDDLE_INPUTS(_M, _N, 16, unsigned char, int, __imma_##shape, _u8) \
  HEDDLE_SUMS(_M, _N, 16, float, float, __hmma_##shape##_ld_c_f32, __hmma_##shape##_st_c_f32) \
  HEDDLE_SUMS(_M, _N, 16, half, int, __hmma_##shape##_ld_c_f16, __hmma_##shape##_st_c_f16) \
  HEDDLE_SUMS(_M, _N, 16, int, int, __imma_##shape##_ld_c, __imma_##shape##_st_c_i32) \
  HEDDLE_PRODUCT(_M, _N, 16, half, int, float, float, __hmma_##shape##_mma_f32f32) \
  HEDDLE_PRODUCT(_M, _N, 16, half, int, half, int, __hmma_##shape##_mma_f16f16) \
  HEDDLE_PRODUCT(_M, _N, 16, __nv_bfloat16, int, float, float, __mma_bf16_##shape##_mma_f32) \
  HEDDLE_PRODUCT(_M, _N, 16, signed char, int, int, int, __imma_##shape##_mma_s8) \
  HEDDLE_PRODUCT(_M, _N, 16, unsigned char, int, int, int, __imma_##shape##_mma_u8)
HEDDLE_SHAPE(16, 16, m16n16k16)
HEDDLE_SHAPE(32, 8, m32n8k16)
HEDDLE_SHAPE(8, 32, m8n32k16)
HEDDLE_INPUTS(16, 16, 8, precision::tf32, int, __mma_tf32_m16n16k8, )
HEDDLE_SUMS(16, 16, 8, float, float, __mma_tf32_m16n16k8_ld_c, __mma_m16n16k8_st_c_f32)
HEDDLE_PRODUCT(16, 16, 8, precision::tf32, int, float, float, __mma_tf32_m16n16k8_mma_f32)
HEDDLE_INPUTS(8, 8, 4, double, double, __dmma_m8n8k4, )
HEDDLE_SUMS(8, 8, 4, double, double, __dmma_m8n8k4_ld_c, __dmma_m8n8k4_st_c_f64)
HEDDLE_PRODUCT(8, 8, 4, double, double, double, double, __dmma_m8n8k4_mma_f64)
// clang-format on

}  // namespace nvcuda::wmma
