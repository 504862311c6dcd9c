// The bodies in a scene, and where rays meet them. Lengths are in die widths, the table is at
// z = 0, and colours are linear blue, green and red. records.py has the same structs for Python.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdint>

constexpr int MOST_BODIES = 28, MOST_STICKERS = 6, LAMPS = 2, TEXTURE_SIDE = 256;
constexpr int TABLE = -1, NOTHING = -2;
constexpr float FAR = 1e9f;
enum Shape { DIE, BLOCK, CYLINDER };

struct Vec { float x, y, z; };
// The pips of one face, or with an `emblem` the texture in their place, which reaches as far as
// `radius`. Lengths are in half widths of the die.
struct Face { Vec ink; float radius, across, along, emblem, in_colour; };
struct Body {
    Vec centre, x_axis, y_axis, z_axis, half, colour, vein;
    float shape, rounding, ball, marbling, vein_scale, clear, roughness, shine, metal;
    float dimple, ripple, texture, texture_scale, glow;
    Face faces[6];
};
struct Sticker { float texture, x, y, size, cosine, sine; };
struct Lamp { Vec towards, colour; float spread; };
struct Scene {
    Vec eye, right, down, ahead, sky, tint;
    float focal, texture, cosine, sine, contrast, grain, grain_scale, shine, roughness, count;
    Lamp lamps[LAMPS];
    Sticker stickers[MOST_STICKERS];
    Body bodies[MOST_BODIES];
};
struct Hit { float distance; int body; };

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline Vec operator*(Vec a, float k) { return {a.x * k, a.y * k, a.z * k}; }
inline Vec all(float k) { return {k, k, k}; }
inline float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline float length(Vec a) { return std::sqrt(dot(a, a)); }
inline float largest(Vec a) { return std::max(a.x, std::max(a.y, a.z)); }
inline float share(float k) { return std::min(std::max(k, 0.f), 1.f); }
inline Vec unit(Vec a) { return a * (1 / (length(a) + 1e-9f)); }
inline Vec absolute(Vec a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
inline Vec positive(Vec a) { return {std::max(a.x, 0.f), std::max(a.y, 0.f), std::max(a.z, 0.f)}; }
inline Vec mix(Vec a, Vec b, float k) { return a + (b - a) * k; }
inline Vec reflect(Vec way, Vec normal) { return way - normal * (2 * dot(way, normal)); }
inline Vec to_body(const Body& b, Vec v) { return {dot(b.x_axis, v), dot(b.y_axis, v), dot(b.z_axis, v)}; }
inline Vec to_world(const Body& b, Vec v) { return b.x_axis * v.x + b.y_axis * v.y + b.z_axis * v.z; }

// The signed distance from a point, in the body's axes, to a rounded box that is cut by a ball.
inline float gap_to(const Body& body, Vec point) {
    Vec beyond = absolute(point) - body.half + all(body.rounding);
    if (body.shape == CYLINDER) {
        float radius = std::sqrt(point.x * point.x + point.y * point.y);
        beyond = {radius - body.half.x + body.rounding, -FAR, beyond.z};
    }
    float box = length(positive(beyond)) + std::min(largest(beyond), 0.f) - body.rounding;
    float ball = length(point) - body.ball;
    float fillet = std::max(0.04f - std::abs(box - ball), 0.f);
    return std::max(box, ball) + fillet * fillet / 0.16f;
}

inline Vec normal_at(const Body& body, Vec point) {
    Vec slope = all(0);
    for (Vec corner : {Vec{1, 1, 1}, Vec{1, -1, -1}, Vec{-1, 1, -1}, Vec{-1, -1, 1}})
        slope = slope + corner * gap_to(body, point + corner * 0.004f);
    return unit(slope);
}

// The distances at which a ray, in the body's axes, enters and leaves the box around the body.
inline void cross_box(const Body& body, Vec from, Vec way, float& enter, float& leave) {
    Vec pace = {1 / (way.x + 1e-12f), 1 / (way.y + 1e-12f), 1 / (way.z + 1e-12f)};
    Vec middle = from * pace, reach = absolute(pace) * body.half;
    enter = std::max(largest(all(0) - middle - reach), 0.f);
    leave = -largest(middle - reach);
}

inline float march(const Body& body, Vec from, Vec way, float start, float end) {
    float distance = start;
    for (int step = 0; step < 20 && distance <= end; step++) {
        float gap = gap_to(body, from + way * distance);
        if (gap < 0.003f) return distance;
        distance += gap;
    }
    return FAR;
}

// The first thing that a ray meets. Every body is convex, so a ray skips the one that it leaves.
inline Hit cast(const Scene& scene, Vec from, Vec way, int skipped) {
    Hit hit = {FAR, NOTHING};
    if (way.z < 0 && skipped != TABLE) hit = {-from.z / way.z, TABLE};
    for (int index = 0; index < scene.count; index++) {
        const Body& body = scene.bodies[index];
        Vec away = from - body.centre;
        float along = dot(away, way);
        if (dot(away, away) - along * along > dot(body.half, body.half) || index == skipped) continue;
        Vec own_from = to_body(body, away), own_way = to_body(body, way);
        float enter, leave;
        cross_box(body, own_from, own_way, enter, leave);
        float distance = march(body, own_from, own_way, enter, std::min(leave, hit.distance));
        if (distance < hit.distance) hit = {distance, index};
    }
    return hit;
}

// How far a line passes outside the body's outline, as seen along that line. Inside is negative.
inline float gap_to_outline(const Body& body, Vec from, Vec way) {
    Vec core = body.half - all(body.rounding);
    auto beside = [](float p, float q, float way_p, float way_q, float half_p, float half_q) {
        float reach = half_p * std::abs(way_q) + half_q * std::abs(way_p);
        return (std::abs(p * way_q - q * way_p) - reach) / std::sqrt(way_p * way_p + way_q * way_q + 1e-9f);
    };
    float box = largest({
        beside(from.x, from.y, way.x, way.y, core.x, core.y),
        beside(from.y, from.z, way.y, way.z, core.y, core.z),
        beside(from.z, from.x, way.z, way.x, core.z, core.x),
    });
    float ball = length(from - way * dot(from, way)) - body.ball;
    return std::max(box - body.rounding, ball);
}
