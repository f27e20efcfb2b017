# Every figure of clpeak's logs for the oldest Radeons, but for Cypress's doubles, which LLVM cannot compile. Bandwidth
# counts only the bytes read. Tahiti's log gives 1,125 MHz as its top clock, but all its rates fit about 930.
#
# The kernels take a wide vector four elements at a time, as AMD's compiler of those years evidently did. In every log
# of clpeak's from a TeraScale or GCN card under a driver up to 1912.5, float8 and float16 reach about a half and a
# quarter of that card's own bandwidth, as if each four fetched the lines again; no later driver's log does. And Cypress
# computes them at float4's rate, with a slot empty. `part: 16` leaves the order to LLVM.
format: 1
name: clpeak
role: calibration
source: github.com/krrishnarraj/clpeak
credit: clpeak's users
sets:
  - name: clpeak bandwidth
    gpu: hd5870
    card: Cypress
    clock: not recorded; the preset's is assumed
    credit: Krishnaraj Bhat
    launch: bandwidth.yaml
    with: {n: 2 ^ 24}
    unit: GB/s
    figure: 4 * n / 1000 / time_us
    columns: [width]
    rows: [[1, 127.53], [2, 125.89], [4, 94.18], [8, 64.77], [16, 34.23]]
  - name: clpeak compute
    gpu: hd5870
    card: Cypress
    clock: not recorded; the preset's is assumed
    credit: Krishnaraj Bhat
    launch: launch.yaml
    with: {blocks: 640}
    unit: Gop/s
    figure: 512 * count * blocks / 1000 / time_us
    columns: [type, integer, width]
    rows: [[float, 0, 1, 542.26], [float, 0, 2, 1077.85], [float, 0, 4, 2139.41],
           [float, 0, 8, 2130.85], [float, 0, 16, 2133.98], [int, 1, 1, 270.28],
           [int, 1, 2, 540.54], [int, 1, 4, 540.12], [int, 1, 8, 540.88],
           [int, 1, 16, 541.23]]
  - name: clpeak bandwidth
    gpu: hd7970
    card: Tahiti
    clock: 1,125 MHz at most; the preset's is assumed
    launch: bandwidth.yaml
    with: {n: 2 ^ 24}
    unit: GB/s
    figure: 4 * n / 1000 / time_us
    columns: [width]
    rows: [[1, 238.56], [2, 247.07], [4, 232.13], [8, 131.79], [16, 66.94]]
  - name: clpeak compute
    gpu: hd7970
    card: Tahiti
    clock: 1,125 MHz at most; the preset's is assumed
    launch: launch.yaml
    with: {blocks: 1024}
    unit: Gop/s
    figure: 512 * count * blocks / 1000 / time_us
    columns: [type, integer, width]
    rows: [[float, 0, 1, 3817.28], [float, 0, 2, 3703.25], [float, 0, 4, 3654.96],
           [float, 0, 8, 3611.17], [float, 0, 16, 3605.42], [double, 0, 1, 907.47],
           [double, 0, 2, 895.83], [double, 0, 4, 885.86], [double, 0, 8, 884.52],
           [double, 0, 16, 880.63], [int, 1, 1, 810.54], [int, 1, 2, 811.31],
           [int, 1, 4, 810.97], [int, 1, 8, 793.67], [int, 1, 16, 784.04]]
  - name: clpeak bandwidth
    gpu: r9-290x
    card: Hawaii
    clock: 1,040 MHz
    launch: bandwidth.yaml
    with: {n: 2 ^ 24, clock.core_mhz: 1040}
    unit: GB/s
    figure: 4 * n / 1000 / time_us
    columns: [width]
    rows: [[1, 268.69], [2, 270.56], [4, 265.80], [8, 154.00], [16, 77.25]]
  - name: clpeak compute
    gpu: r9-290x
    card: Hawaii
    clock: 1,040 MHz
    launch: launch.yaml
    with: {blocks: 1408, clock.core_mhz: 1040}
    unit: Gop/s
    figure: 512 * count * blocks / 1000 / time_us
    columns: [type, integer, width]
    rows: [[float, 0, 1, 5690.91], [float, 0, 2, 5651.26], [float, 0, 4, 5629.61],
           [float, 0, 8, 5604.63], [float, 0, 16, 5553.12], [double, 0, 1, 723.28],
           [double, 0, 2, 722.58], [double, 0, 4, 721.07], [double, 0, 8, 718.02],
           [double, 0, 16, 711.83], [int, 1, 1, 1918.14], [int, 1, 2, 1920.57],
           [int, 1, 4, 1919.29], [int, 1, 8, 1917.07], [int, 1, 16, 1912.38]]
