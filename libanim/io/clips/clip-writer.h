/* Writing a library back: what a format's write function works with. */
#pragma once

#include "doc/stage.h"
#include "io/clips/clip-format.h"

struct AnimClipWriter
{
  AnimLibrary *library;
  AnimDoc *doc; /* the shot and the rig layer that it is in, for a scene; both may be NULL */
  AnimLayer *rig;

  /* Private. */
  GPtrArray *files, *notes;
};

/* New bytes for one of the source's files, by the name that it is kept by. */
void anim_clip_writer_put (AnimClipWriter *writer, const char *name, GBytes *bytes);

/* For what the format changes or leaves out. Repeats are dropped. */
void anim_clip_writer_note (AnimClipWriter *writer, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* A channel whose keys differ from the file's. Either curve may be NULL. */
typedef struct
{
  const AnimNode *node;
  int channel;
  AnimCurve *before, *now;
} AnimClipChange;

/* Each AnimClipChange of a clip. It notes the channels that come or go, since a game may treat a channel that
 * is missing differently from one that is still. */
GArray *anim_clip_writer_list_changes (AnimClipWriter *writer, int clip);

/* anim_curve_fit, with a note if that changes the curve. what names it, as anim_clip_dup_channel_name does. */
AnimCurve *anim_clip_writer_fit (AnimClipWriter *writer, AnimCurve *curve, const AnimFitting *fitting,
                                 const char *what);

/* For messages: “Rotation of “hand” in “reload””. */
char *anim_clip_dup_channel_name (AnimLibrary *library, int clip, const AnimNode *node, int channel);

/* An event as it was in the file and as it is now, in the clip's times. */
typedef struct
{
  int before; /* its index in anim_clip_list_events of the source's clip, or -1 if it is new */
  gboolean is_gone;
  AnimTime time; /* these mean nothing if it is gone */
  char *text;
} AnimEventChange;

/* Pairs the events by their text: those that have not moved first, and then the rest in order of time. It gives
 * an AnimEventChange for each of the file's, in their order, and then for each new one. A renamed event is one
 * that is gone and one that is new. */
GArray *anim_library_match_events (AnimLibrary *library, int clip);

/* For the rest of the program. Errors name a file. Translated lines are added to notes. */

/* The source's AnimSourceFile, each with the edits in it. One that has none has the same GBytes as the
 * source's. */
GPtrArray *anim_library_dup_files (AnimLibrary *library, GPtrArray *notes, GError **error);

/* The same, with the edits to a scene's layers too. */
GPtrArray *anim_doc_dup_clip_files (AnimDoc *doc, AnimId rig, GPtrArray *notes, GError **error);

/* path is a file of the source's format, or a folder for all its files; or NULL for where they came from, where
 * only those that differ are written. ref.clip is for a format that can write one alone; it is -1 if none is
 * chosen. Gives each AnimSourceFile to write, by its absolute path. */
GPtrArray *anim_doc_plan_clip_files (AnimDoc *doc, AnimClipRef ref, const char *path, GPtrArray *notes,
                                     GError **error);

/* The same for a layer's own motion as a new clip. */
GPtrArray *anim_layer_plan_motion_file (AnimDoc *doc, AnimId layer, const char *path, GPtrArray *notes,
                                        GError **error);

/* Refuses an export of which replaces holds for any file of a rig's source. That file's path goes to out_path,
 * which may be NULL; the error does not name it. */
gboolean anim_rig_layer_check_source_is_kept (AnimLayer *rig,
                                              gboolean (*replaces) (const char *path, gconstpointer data),
                                              gconstpointer data, char **out_path, GError **error);

/* None is replaced until all are written. */
gboolean anim_source_files_write (GPtrArray *files, GError **error);
