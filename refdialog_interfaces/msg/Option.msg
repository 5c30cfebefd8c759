string[] ids
