# shellcheck shell=bash

# write_square_gltf PATH MEMBERS: a glTF file whose mesh 0 is a white, matte square of 1 by 1 that faces +Z. MEMBERS are
# its other members, such as 'asset' and 'nodes', with single quotes for double ones.
write_square_gltf() {
    tr "'" '"' >"$1" <<END
{$2,
 'materials':[{'pbrMetallicRoughness':{'metallicFactor':0}}],
 'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5,'material':0}]}],
 'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'}],
 'bufferViews':[{'buffer':0,'byteLength':48}],'buffers':[{'byteLength':48,
  'uri':'data:application/octet-stream;base64,AAAAvwAAAL8AAAAAAAAAPwAAAL8AAAAAAAAAvwAAAD8AAAAAAAAAPwAAAD8AAAAA'}]}
END
}
