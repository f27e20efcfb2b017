# The card that --gpu takes when it is given a target's name.
sm_10: 8800gtx
sm_13: gtx280
sm_20: gtx480
sm_80: a100
sm_86: a40
sm_90: h100
gfx803: r9nano
gfx906: mi50
gfx908: mi100
gfx90a: mi210
gfx942: mi300x
gfx1010: rx5700xt
gfx1030: rx6900xt
gfx1032: w6600
gfx1100: rx7900xtx
