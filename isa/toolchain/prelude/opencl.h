// What libclc lacks for NVIDIA. A launch file has no global offset.
#ifdef __NVPTX__
#define get_global_offset(axis) ((size_t)0)
#define get_work_dim() (get_global_size(2) > 1 ? 3u : get_global_size(1) > 1 ? 2u : 1u)
#endif
