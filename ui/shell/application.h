/* The application: its styles, shortcuts and settings, and the windows that it starts with. */
#pragma once

#include <adwaita.h>

#define MS_RESOURCES "/io/github/monstersheet/Monstersheet"

GApplication *ms_application_new(void);
