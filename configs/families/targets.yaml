# The card that --gpu takes when it is given a target's name.
sm_80: a100
gfx908: mi100
sm_86: a40
gfx90a: mi210
sm_90: h100
