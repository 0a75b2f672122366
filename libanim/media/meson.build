libanim_sources += files(
  'frame-surface.c',
  'linked-file.c',
  'picture-decoder.c',
  'picture-tags.c',
  'png-encoder.c',
  'video-encoder.c',
)
