/* A block of cells on its way through the clipboard. */
#pragma once

#include "sheet/range.h"

typedef struct MsClip MsClip;

#define MS_TYPE_CLIP (ms_clip_get_type())
GType ms_clip_get_type(void);

MsClip *ms_clip_ref(MsClip *clip);
void ms_clip_unref(MsClip *clip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsClip, ms_clip_unref)

/* The selection as typed, with its formulas and blanks. Extra columns give their values. Neither
 * this nor the next is for a ragged selection. */
MsClip *ms_clip_new_selected(MsView *view);

/* The selection's values as tab-separated text, which is what other spreadsheets paste. */
char *ms_view_dup_selected_text(MsView *view);

/* Reads such text. Fails only past a limit. */
MsClip *ms_clip_new_from_text(const char *text, GError **error);

/* The same for text that was copied here, which never has a header. */
MsClip *ms_clip_new_from_values(const char *text);

/* What the first row of a clip would mean as a header. */
typedef struct {
  GPtrArray *columns;   /* for each of its cells, the MsColumn that it names, or NULL */
  GPtrArray *new_names; /* likewise the name for a column that the table lacks, or NULL */
  GPtrArray *aliases;   /* likewise the title, if it is only a usual word for its column */
  const char *for_name; /* the title of a column that stands in for the names, or NULL */
  bool certain;         /* the designer need not be asked */
} MsClipHeader;

/* NULL if the first row does not look like a header. */
MsClipHeader *ms_clip_dup_header(const MsClip *clip, MsView *view);
void ms_clip_header_free(MsClipHeader *header);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(MsClipHeader, ms_clip_header_free)

typedef enum {
  MS_PASTE_CELLS,         /* the first row is data, unless it is certainly a header */
  MS_PASTE_KNOWN_COLUMNS, /* it is a header; columns that the table lacks are left out */
  MS_PASTE_ALL_COLUMNS,   /* they are added, with the types that their cells call for */
} MsPasteMode;

/* Pastes from the first selected cell on, adding rows past the end, and returns the cells written.
 * A selection that is a multiple of the block is filled with it. Refused when the block is wider
 * than the columns left, or does not fit a selection that has gaps. */
MsRange *ms_edit_paste(MsEdit *edit, MsView *view, const MsClip *clip, MsPasteMode mode);
