/* A shot as the exchange formats know one: layers of flat pictures, each exposed on some frames. Whatever a
 * format cannot say is baked into the pictures, which are only planned until they are written. */
#pragma once

#include "base/progress.h"
#include "render/plan.h"

/* What a format can say. */
typedef struct
{
  gboolean has_styles; /* groups, and each layer's opacity, visibility and inherited alpha */
  gboolean has_background;
  gboolean fades_passing_groups;
  gboolean styles_exposures; /* each has a place and an opacity of its own */
  gboolean crops;            /* a picture is as large as what is drawn on it, and not as the canvas */

  /* NULL for a mode that it lacks. If this is NULL itself, it has only the normal one. */
  const char *(*name_blend) (AnimBlendMode mode);
} CelTraits;

typedef struct
{
  char *name;     /* unlike the others of its layer */
  char *file;     /* for the format to set */
  AnimPlan *plan; /* until it is written */
  AnimRect seen;  /* the part of the plan's plane that is ever on the canvas */
  gboolean moves;
  AnimRect area; /* the part that was written */
  GBytes *png;   /* unless it went to a file */
} CelPicture;

/* Lasts until the next. */
typedef struct
{
  int frame;
  CelPicture *picture; /* NULL for a blank */
  AnimPoint origin;    /* of the picture's plane, on the canvas */
  double opacity;      /* 0 to 1, and multiplies the layer's */
} CelExposure;

typedef struct
{
  char *name;
  gboolean visible, locked, current;
  gboolean inherits_alpha;
  AnimBlendMode blend;
  double opacity;
  int label;

  /* A group has these, */
  GPtrArray *children; /* CelLayer, bottom first */
  gboolean passes_through;

  /* and any other layer these. */
  GPtrArray *pictures; /* CelPicture, in order of first use */
  GArray *exposures;   /* CelExposure; the first is on the shot's first frame */
  gboolean animated;
} CelLayer;

typedef struct
{
  const CelTraits *traits;
  AnimDoc *doc; /* with no background */
  AnimId current;
  int first, last; /* the frames that are written */
  int width, height;
  AnimColour background; /* sRGB */

  GPtrArray *layers; /* CelLayer: the top level, bottom first */
  GPtrArray *leaves; /* lends those at any level that have pictures */

  gboolean is_hiding; /* while layers are added that have been merged already, and need no notes */

  GHashTable *noted; /* the lines among the notes */
  GPtrArray *notes;  /* lent, as is progress */
  AnimProgress *progress;
} CelShot;

/* Adds a translated line to notes for each thing that it bakes or leaves out. */
CelShot *cel_shot_new (AnimDoc *doc, AnimId current, int first, int last, const CelTraits *traits,
                       GPtrArray *notes, AnimProgress *progress, GError **error);
void cel_shot_free (CelShot *shot);

/* Each line is listed once. */
void cel_note (CelShot *shot, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* For the JSON that is written. */
void cel_note_size (CelShot *shot, GBytes *description);

/* Notes a name that had to change, and consumes the new one. */
void cel_rename (CelShot *shot, CelLayer *layer, char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CelShot, cel_shot_free)
