libanim_sources += files(
  'container.c',
  'frame-surface.c',
  'linked-file.c',
  'media-facts.c',
  'picture-decoder.c',
  'picture-tags.c',
  'png-encoder.c',
  'sequence.c',
  'video-encoder.c',
)
