// Must not compile: a test looks for each of the messages.
#include <kith/eigen.hpp>

auto view_of_square(const Eigen::Matrix3d& points) { return kith::view_points(points); }
auto view_of_expression(const Eigen::Matrix3Xd& points) { return kith::view_points(2 * points); }
