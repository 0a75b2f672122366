harness = declare_dependency(
  compile_args: '-DCASES="@0@"'.format(meson.current_source_dir() / 'cases'),
  link_with: static_library('harness', 'bundle.c', 'exercise.c', 'targets.c', dependencies: libanim_dep),
)

test_programs += {'fuzz/test-fuzz-cases': [harness]}

# Without libFuzzer it cannot be linked, but is still compiled and linted.
build_target('fuzzer', 'fuzzer.c', 'mutate.c',
  dependencies: [harness, libanim_dep],
  link_args: get_option('fuzzer') ? ['-fsanitize=fuzzer'] : [],
  target_type: get_option('fuzzer') ? 'executable' : 'static_library',
)
