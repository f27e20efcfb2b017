// Sums a radio telescope's channels, each delayed for a dispersion measure. A thread makes TX by TY sums in turn, of
// neighbours or, with SPREAD_X and SPREAD_Y, a block's width apart.
constexpr int kChannels = 1536;

__global__ void dedisperse(const unsigned char* in, float* out, const float* shifts) {
  for (int a = 0; a < TX; ++a) {
    const unsigned sample = blockIdx.x * BX * TX + (SPREAD_X ? threadIdx.x + a * BX : threadIdx.x * TX + a);
    if (sample >= SAMPLES) continue;
    for (int b = 0; b < TY; ++b) {
      const unsigned measure = blockIdx.y * BY * TY + (SPREAD_Y ? threadIdx.y + b * BY : threadIdx.y * TY + b);
      if (measure >= MEASURES) continue;
      float sum = 0;
      for (int channel = 0; channel < kChannels; ++channel)
        sum += in[channel * (SAMPLES + 650) + sample + static_cast<unsigned>(0.02f * measure * shifts[channel])];
      out[measure * SAMPLES + sample] = sum;
    }
  }
}
