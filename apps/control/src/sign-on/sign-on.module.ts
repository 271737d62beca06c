import { Module } from '@nestjs/common';
import { Sessions } from './sessions';
import { SignOn } from './sign-on';
import { SignOnController } from './sign-on.controller';

@Module({ controllers: [SignOnController], providers: [SignOn, Sessions] })
export class SignOnModule {}
