/* Looks at a document's linked files, off the main thread, while the user works and when something happens in
 * their folders. No event tells of what other machines do to a shared drive, so that is seen by the first. */
#pragma once

#include "doc/file-layer.h"
#include "editor/editor.h"

#define PB_TYPE_LINK_WATCHER (pb_link_watcher_get_type ())
G_DECLARE_FINAL_TYPE (PbLinkWatcher, pb_link_watcher, PB, LINK_WATCHER, GObject)

/* It emits "changed" () when a file has changed, come, gone or proved unreadable, or another is linked. */
PbLinkWatcher *pb_link_watcher_new (PbEditor *editor);

/* Looks for a short while, and then rests until there is another reason to. */
void pb_link_watcher_stir (PbLinkWatcher *self);

/* References to those of the document's AnimLinkedFile that are known to be missing or unreadable. */
GPtrArray *pb_list_broken_files (AnimDoc *doc);
