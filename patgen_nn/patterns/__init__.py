"""Pattern files of libhyphen and TeX: reading, matching and writing them."""
