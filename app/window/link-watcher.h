/* Looks at a document's linked files twice a second, off the main thread. Unlike a file monitor, that also sees
 * changes that other machines make to a shared drive. */
#pragma once

#include "doc/file-layer.h"
#include "editor/editor.h"

#define PB_TYPE_LINK_WATCHER (pb_link_watcher_get_type ())
G_DECLARE_FINAL_TYPE (PbLinkWatcher, pb_link_watcher, PB, LINK_WATCHER, GObject)

/* It emits "changed" () when a file has changed, come, gone or proved unreadable, or another is linked. */
PbLinkWatcher *pb_link_watcher_new (PbEditor *editor);

/* References to those of the document's AnimLinkedFile that are known to be missing or unreadable. */
GPtrArray *pb_list_broken_files (AnimDoc *doc);
