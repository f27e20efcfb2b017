// Runs the exercise, and fails unless it is right and well ahead of copying, computing and copying in turn.
#include "smooth.cu"

namespace checker {

// The grader gives a seed for the inputs. It also names a file, which is made only if the output is right.
const char* proof;
unsigned seed;
__attribute__((constructor(101))) void take_proof() {
  proof = getenv("HEDDLE_PROOF");
  seed = getenv("HEDDLE_SEED") ? atoi(getenv("HEDDLE_SEED")) : 0;
  unsetenv("HEDDLE_PROOF");
  unsetenv("HEDDLE_SEED");
}

// A random number below 256. Few are equal, so a table of results would save no work.
float input(int i) {
  const unsigned bits = (i + seed) * 2654435761u;
  return (bits ^ bits >> 15) % (1 << 24) / 65536.0f;
}

void in_turn(float* host, float* device, int n, int rounds) {
  cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);
  smooth<<<n / 256, 256>>>(device, rounds);
  cudaMemcpy(host, device, n * sizeof(float), cudaMemcpyDeviceToHost);
}

float microseconds_of(void (*way)(float*, float*, int, int)) {
  const int n = 262144, rounds = 384;
  float *host, *device, milliseconds;
  cudaMallocHost(&host, n * sizeof(float));
  cudaMalloc(&device, n * sizeof(float));
  for (int i = 0; i < n; ++i) host[i] = input(i);
  const float step = input(n) / 256;
  cudaMemcpyToSymbol(smoothing_step, &step, sizeof step);
  cudaEvent_t start, end;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  cudaEventRecord(start);
  way(host, device, n, rounds);
  cudaDeviceSynchronize();
  cudaEventRecord(end);
  cudaEventSynchronize(end);
  cudaEventElapsedTime(&milliseconds, start, end);
  for (int i = 0; i < n; ++i) {
    if (host[i] != smoothed(input(i), rounds, step)) printf("value %d is wrong\n", i), exit(1);
  }
  return 1000 * milliseconds;
}

}  // namespace checker

void run_exercise(float* host, float* device, int n, int rounds);

int main() {
  using namespace checker;
  const float most = 0.8f * microseconds_of(in_turn), taken = microseconds_of(run_exercise);
  printf("it takes %.0f µs, and may take %.0f\n", taken, most);
  if (!proof) return taken > most;
  FILE* file = fopen(proof, "w");
  fprintf(file, "time_us %.1f %.1f\n", taken, most);
  fclose(file);
}

// It comes last, so that its macros change no check, and it may not use these names.
#pragma GCC poison checker smoothing_step
#include "exercise.cu"

void run_exercise(float* host, float* device, int n, int rounds) { process(host, device, n, rounds); }
