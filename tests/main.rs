//! The tests that run the real binary. They are one program, since each more would be linked anew.

mod support;

mod analysis;
mod commands;
mod fetch;
mod fronts;
mod imported;
mod layers;
mod manual;
mod output;
mod pages;
mod people;
mod preparing;
mod report;
mod sources;
mod terminal;
mod training;
mod versions;
mod viewer;
