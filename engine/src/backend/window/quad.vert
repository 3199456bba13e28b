// The attributes after `corner` are the fields of a `Quad`.
attribute vec2 corner;
attribute vec4 area;
attribute vec4 texels;
attribute vec2 start;
attribute vec4 steps;
attribute vec4 colour;
attribute vec4 page_ink_blend;

uniform vec2 view;
uniform vec4 pages;

varying vec4 v_pixel_start;
varying vec4 v_steps;
varying vec4 v_texels;
varying vec4 v_colour;
varying vec3 v_slot_ink_blend;

void main() {
    vec2 pixel = corner * area.zw;
    gl_Position = vec4((area.xy + pixel) / view * 2.0 - 1.0, 0.0, 1.0);

    float page = page_ink_blend.x + page_ink_blend.y * 256.0;
    float slot = page == pages.x ? 0.0 : page == pages.y ? 1.0 : page == pages.z ? 2.0 : 3.0;
    v_pixel_start = vec4(pixel, start);
    // miniquad reads every short as unsigned.
    v_steps = steps - step(32768.0, steps) * 65536.0;
    v_texels = texels;
    v_colour = colour / 255.0;
    v_slot_ink_blend = vec3(slot, page_ink_blend.zw);
}
