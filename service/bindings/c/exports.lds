{
  global: lanesim_*;
  local: *;
};
