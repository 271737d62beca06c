// From their own files: Nest's index loads 400 modules, which most commands and a supervisor would never use.
import 'reflect-metadata';

export { Injectable } from '@nestjs/common/decorators/core/injectable.decorator';
export { Module } from '@nestjs/common/decorators/modules/module.decorator';
