/* Linked into the monkey's program in place of the file chooser, as if each were cancelled. Random
 * clicks in a real one could write files anywhere, and it would end the search for lost memory. */
#include "ui/shell/dialogs.h"

/* NOLINTBEGIN(readability-identifier-naming): the linker's --wrap names it */
void __wrap_ms_dialog_choose(GtkWidget *owner, const MsChooser *chooser, MsChosenFunc chosen);
void __wrap_ms_dialog_choose(GtkWidget *owner, const MsChooser *chooser, MsChosenFunc chosen) {}
/* NOLINTEND(readability-identifier-naming) */
