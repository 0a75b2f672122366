"""Prints strokes with the faults of real devices: tremor, a knock on landing, few samples and whole pixels."""
import random
from math import cos, pi, sin

random.seed(1)


def stroke(title, count, place, pressure, tilt=lambda t: 0, rate=200, tremor=0.15, grid=0.01):
    print(f"# {title}")
    for i in range(count):
        t = i / (count - 1)
        x, y = (round((value + random.gauss(0, tremor)) / grid) * grid for value in place(t))
        print(f"{x:.2f} {y:.2f} {pressure(t):.3f} {1 + i / rate:.3f} 0 {tilt(t):.2f}")
    print()


def swell(t):
    return 0.05 + 0.9 * sin(pi * t)


stroke("A loop with a hard landing", 90, lambda t: (15 + 170 * t + 32 * sin(9 * t), 42 + 26 * cos(9 * t)),
       lambda t: 0.95 if t < 0.02 else swell(t))
stroke("A quick circle", 13, lambda t: (265 + 38 * cos(6 * t), 48 + 36 * sin(6 * t)), swell)
stroke("A slow, shaky line", 160, lambda t: (15 + 110 * t, 105 - 14 * t), lambda t: 0.4, tremor=0.6)
for n in range(4):
    stroke("A flick", 6, lambda t: (150 + 18 * n + 22 * t * t, 135 - 45 * t), lambda t: 0.8 - 0.78 * t * t)
stroke("A tap", 9, lambda t: (255 + t, 115), swell)
stroke("A mouse", 14, lambda t: (15 + 130 * t, 160 + 22 * sin(7 * t)), lambda t: 1, rate=60, tremor=0, grid=1)
stroke("A pen laid on its side", 50, lambda t: (170 + 130 * t, 160), lambda t: 0.7, tilt=lambda t: 0.85 * t)
