/* Standing in for a function, in a test that is linked with --wrap=name. */
#pragma once

/* Declares wrapped_name, which the test defines and the program's calls reach, and real_name. */
#define ANIM_WRAP(name)                                                                                        \
  extern __typeof__ (name) real_##name __asm__("__real_" #name);                                               \
  extern __typeof__ (name) wrapped_##name __asm__("__wrap_" #name)
