/* The formats of clip files. Each describes itself, and is listed once, in clip-format.c.
 *
 * A document keeps its sources' files and only the edits to them. So reading the same files must give the same
 * nodes, channels and clips, with the same indices and names, in every release. */
#pragma once

#include "curve/fit.h"
#include "doc/rig-layer.h"

typedef struct AnimClipReader AnimClipReader;
typedef struct AnimClipWriter AnimClipWriter;
typedef struct AnimLint AnimLint;

/* A layer's own motion, in a plane where a unit is ANIM_MOTION_UNIT pixels and Y is up. A curve is NULL for
 * what does not change. */
#define ANIM_MOTION_UNIT 100

typedef struct
{
  char *name;
  AnimRate rate;
  AnimTime length;
  AnimCurve *position; /* x, y and a z of 0 */
  AnimCurve *turn;     /* degrees anticlockwise */
  AnimCurve *scale;    /* x, y and a z of 1 */
  AnimCurve *visible;
} AnimMotion;

struct AnimClipFormat
{
  const char *name;              /* as stored in files */
  const char *title;             /* untranslated */
  const char *const *extensions; /* for file choosers, without dots; ending in NULL */
  guint options;                 /* a bit for each AnimClipOption that it heeds */

  /* By content. head is the first 64 KiB, of size bytes and then a zero, and is NULL for a folder. A file's
   * path is "" until no format has known it without. */
  gboolean (*recognise) (const char *path, const char *head, gsize size);

  /* Gives the absolute folder that holds all its files, and the main one's name below that. If this is NULL,
   * they are the file's own. */
  char *(*locate) (const char *path, char **out_main, GError **error);

  /* Errors need not name the main file. */
  gboolean (*read) (AnimClipReader *reader, GError **error);

  /* Puts each file that the edits change. Called only if a clip has been edited, or there is a scene. NULL if
   * the format is only read. */
  gboolean (*write) (AnimClipWriter *writer, GError **error);

  /* For a name that ends in none of the source's extensions, if the format can write one clip as such a file:
   * gives that, or else NULL with no error set. May be NULL. */
  GBytes *(*write_alone) (AnimClipWriter *writer, int clip, const char *path, GError **error);

  /* The same for a new file with one clip. The writer has no library. May be NULL. */
  GBytes *(*write_motion) (AnimClipWriter *writer, const AnimMotion *motion, const char *path, GError **error);

  /* Of the clips as they are now. It runs off the main thread after each edit. May be NULL. */
  void (*lint) (AnimLint *lint);

  gboolean is_pack; /* its files are saved together, as a folder */
};

extern const AnimClipFormat anim_clip_format_gltf;
extern const AnimClipFormat anim_clip_format_gwo;
extern const AnimClipFormat anim_clip_format_psx, anim_clip_format_splashpack;
extern const AnimClipFormat anim_clip_format_bedrock;
extern const AnimClipFormat anim_clip_format_stf;
extern const AnimClipFormat anim_clip_format_fmtion;

/* Ends with NULL. */
extern const AnimClipFormat *const anim_clip_formats[];

const AnimClipFormat *anim_clip_format_find (const char *name);

/* NULL if it is no clip file. */
const AnimClipFormat *anim_clip_format_recognise (const char *path);

/* Whether the name ends as the files of some clip format do. */
gboolean anim_path_names_clips (const char *path);
