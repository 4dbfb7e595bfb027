/* Which picture a breed or a player has: a built-in creature, or a file named relative to the
 * project. Files are looked for here and never read. */
#pragma once

#include "model/document.h"

enum { MS_MAX_PICTURE_MEGABYTES = 16, MS_MAX_PICTURE_SIDE = 4096 };

/* Its texts last until the document's folder is next set or its pictures are rechecked. */
typedef struct {
  const char *creature; /* NULL for a file */
  guint32 rgb;          /* the creature's tint */
  const char *path;     /* absolute */
  gint64 modified;      /* tells one content of the file from another */
} MsRowPicture;

/* The name of each built-in creature in turn, and then NULL. */
const char *ms_creature_name(guint index);

/* In the language of the window. Cells hold the English name. */
const char *ms_creature_title(const char *name);

bool ms_column_names_pictures(const MsColumn *column);

/* The built-in `image`, if the table has one that the user can reach. */
MsColumn *ms_table_picture_column(const MsTable *table);

/* What `row` would look like with `text` as its image; false if that names no usable picture. The
 * row may be MS_NO_ROW. */
bool ms_picture_named(const MsTable *table, MsRow row, const char *text, MsRowPicture *picture);

/* The row's image, or else a stand-in: the creature that its name mentions, or a plain one for its
 * side. False for the stand-in of MS_NO_ROW or of an abstract row, which a sheet leaves out. */
bool ms_row_picture(const MsTable *table, MsRow row, MsRowPicture *picture);

/* Whether the name ends as a PNG's, a JPEG's or an SVG's does. */
bool ms_is_picture_file_name(const char *name);

/* The same, or whether it is a built-in creature's. */
bool ms_text_names_picture(const char *text);

/* What to type into `image` for the file at an absolute path. */
char *ms_document_dup_picture_text(MsDocument *document, const char *path);

/* Says where the project lies. Until then, only absolute paths are found. */
void ms_document_set_folder(MsDocument *document, const char *folder);

/* The same for a project that is being saved there. One undo step rewrites the paths that would
 * lose their files, and the absolute ones of a project that had no folder. */
void ms_document_move_to_folder(MsDocument *document, const char *folder);

/* Looks again for the files that were asked about, which another program may have changed. */
void ms_document_recheck_pictures(MsDocument *document);

/* Whoever decodes pictures says which it could not, and that becomes a warning. */
void ms_document_refuse_picture(MsDocument *document, const char *path);
