// The C interface, under the name that every component's header has.
#pragma once

#include "kith/capi.h"
