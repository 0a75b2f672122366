libanim_sources += files(
  'png-encoder.c',
  'video-encoder.c',
)
