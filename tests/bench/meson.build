figures = static_library('figures', 'figures.c', dependencies: libanim_dep)
bench_window = static_library('bench-window', 'window.c', dependencies: libapp_dep)

foreach name : ['composite', 'fill', 'kernels', 'strokes', 'video']
  executable('bench-' + name, 'bench-' + name + '.c', dependencies: support, link_with: figures)
endforeach

foreach name : ['playback', 'safety', 'save', 'skins', 'timeline']
  executable('bench-' + name, 'bench-' + name + '.c', dependencies: [libapp_dep, support], link_with: [figures, bench_window])
endforeach
