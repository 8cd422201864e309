// The radix tree of Morton codes, with its fields, walks, cuts and stored form.
#pragma once

#include "kith/radixtree/karras/cut.hpp"
#include "kith/radixtree/karras/field.hpp"
#include "kith/radixtree/karras/karras_arrays.hpp"
#include "kith/radixtree/karras/print.hpp"
#include "kith/radixtree/karras/radix_tree.hpp"
#include "kith/radixtree/karras/serialise.hpp"
#include "kith/radixtree/karras/tree_fields.hpp"
#include "kith/radixtree/karras/vtk.hpp"
#include "kith/radixtree/karras/walks.hpp"
